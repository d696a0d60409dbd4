"""The types of the API's responses about tables.

They are plain dicts at run time. Their annotations and docstrings generate the OpenAPI schema.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from games import models
from games.api.openapi import titles
from games.api.openapi.json_schema import Computed

Slug = Annotated[str, Computed(titles.slugs)]
View = Annotated[dict[str, Any], Computed(titles.views)]
Options = Annotated[dict[str, Any], Computed(titles.options)]
Event = Annotated[dict[str, Any], Computed(titles.events)]
Status = Annotated[str, Computed(lambda shapes: shapes.named("TableStatus", shapes.of(models.Table.Status)))]


def one_of(kind: Any) -> Computed:
    """Documents a field as an enum of a model's choices, although its type for mypy is `str`."""
    return Computed(lambda shapes: shapes.of(kind))


class Move(TypedDict):
    move: Annotated[str, "The text to send."]
    label: Annotated[str, "The move as a button says it."]


class Clock(TypedDict):
    """Either `per_move`, or `bank` with `increment` and `cap`, all in seconds."""

    per_move: NotRequired[int]
    bank: NotRequired[int]
    increment: NotRequired[int]
    cap: NotRequired[int]
    weekend_zone: NotRequired[Annotated[str, "A time zone whose Saturdays and Sundays do not count."]]
    vacation: NotRequired[Annotated[bool, "False if vacations do not stop the clock."]]


class Seat(TypedDict):
    """It has `user`, `bot` or `open`, unless its person has deleted their account."""

    user: NotRequired[str]
    owner: NotRequired[Annotated[str, "If `user` is a bot account, the person who answers for it."]]
    bot: NotRequired[Annotated[str, "The bot's level."]]
    open: NotRequired[bool]
    number: int
    name: Annotated[str, "What the history calls it."]
    status: Annotated[str, one_of(models.Seat.Status)]
    left: Annotated[str | None, one_of(models.Seat.Left | None)]
    stand_in: Annotated[
        str | None,
        one_of(models.Seat.StandIn | None),
        "Whether a bot is playing for its person: for one turn, or until they return.",
    ]
    deadline: datetime | None
    rating_gained: Annotated[int | None, "What the game did to its rating. Null until, or unless, it counts."]


class AwaitingRound(TypedDict):
    """A round of a match that awaits me."""

    number: int
    prompt: Annotated[str, "May be sent in place of the table's. It stays good while I move in other rounds."]
    owed: Annotated[bool, "Whether my deadline is for it. If not, it belongs to my next turn."]


class Table(TypedDict):
    """A table as I may see it. Nothing in it changes with time alone."""

    id: str
    url: Annotated[str, "The table's page."]
    game: Slug
    rules: Annotated[int, "The version of the game's rules."]
    game_missing: Annotated[bool, "The game is not installed. The table waits, and has no `view` meanwhile."]
    options: Options
    clock: Clock | None
    on_timeout: Annotated[str, one_of(models.Table.OnTimeout)]
    visibility: Annotated[str, one_of(models.Table.Visibility)]
    seating: Annotated[str, one_of(models.Table.Seating)]
    rated: bool
    creator: str | None
    invite: Annotated[str | None, "The code that the invitation link carries, if I have taken a seat."]
    status: Status
    held: Annotated[bool, "Play waits for the creator to release the table."]
    created_at: datetime
    expires_at: Annotated[datetime | None, "When the table is cancelled, if it is still waiting."]
    started_at: datetime | None
    finished_at: datetime | None
    seats: list[Seat]
    my_seat: Annotated[int | None, "Null for a spectator. Random seating can change it at the start."]
    waiting_on: Annotated[list[int], "The seats that must move."]
    my_turn: Annotated[bool, "The table awaits me, and no stand-in is playing for me."]
    scores: list[int]
    winners: list[int]
    end_reason: Annotated[str | None, "Why it ended, in a sentence that is the same for every reader."]
    ending: Annotated[str | None, "Why it ended, as a code that never changes. New codes may appear."]
    result: Annotated[str | None, "How the game ended, in the words that its page shows me."]
    prompt: Annotated[str | None, "An opaque value to send back with a move."]
    deadline: Annotated[datetime | None, "When my time runs out."]
    paused_until: Annotated[datetime | None, "The end of its latest pause, which may be in the past."]
    voided_at: Annotated[
        datetime | None, "When it was voided. It then counts for nothing, whatever `winners` says."
    ]
    history_length: Annotated[int, "How many steps my history has."]
    timeline: Annotated[int, "Changes when the site is restored from a backup, which may undo steps."]
    seed_hash: Annotated[str, "The SHA-256 of the seed, fixed when the table opens."]
    seed: Annotated[str | None, "Shown once the game is over."]
    my_entropy: Annotated[str | None, "What I have added to the table's chance."]
    rematch: Annotated[str | None, "The id of the rematch, for those who played."]
    legal_moves: Annotated[list[Move], "Mine. A secret aside can be among them when I am not awaited."]
    my_rounds: Annotated[list[AwaitingRound], "Empty unless the game is a match."]
    view: Annotated[View | None, "What my seat knows, in the type that `game` names. Null before the start."]
    queue: Annotated[list[Move], "The moves that I have queued, the next one first."]
    queue_offers: Annotated[list[Move], "What I may queue now. A move listed twice may be queued twice."]
    dropped: Annotated[Sequence[str], "The labels of queued moves that did not fit, until I move or queue."]
    play_only_move: Annotated[bool | None, "Whether my only legal move is played. Null follows my account."]


class Step(TypedDict):
    """One entry of the history, with the events in it that reach me."""

    number: Annotated[int, "From 1, counting only the steps that I am shown."]
    at: datetime
    seat: Annotated[int | None, "The seat that moved, if one did."]
    by: Annotated[str, one_of(models.Entry.By), "Only its own player is told that a move was queued."]
    text: str
    events: list[Event]


class Position(TypedDict):
    """The game as it stood after one step of my history."""

    step: int
    view: View
    description: Annotated[Sequence[str], "The view in plain words, a line at a time."]


class OpenHands(TypedDict):
    step: int
    views: Annotated[list[View], "What each seat knew after that step."]


class RecordedMove(TypedDict):
    seat: int
    move: str
    by: Literal["player", "bot", "stand_in", "site"]
    at: datetime


class RecordedChance(TypedDict):
    chance: Annotated[str, "A roll, shuffle or draw, such as `die 4`."]


class RecordedAbsence(TypedDict):
    """It has one of the four lists, of the seats concerned."""

    resign: NotRequired[list[int]]
    forfeit: NotRequired[list[int]]
    timeout: NotRequired[list[int]]
    close: NotRequired[list[int]]
    at: datetime


class Record(TypedDict):
    """A whole game, as `kingpost replay` reads it."""

    format: int
    game: Slug
    rules: int
    players: int
    options: Options
    table: str
    names: list[str]
    started_at: datetime
    finished_at: datetime
    seed_hash: str
    seed: str
    entropy: Annotated[list[str], "What each player added, in the order in which the seats were listed."]
    seating: Annotated[list[int] | None, "For each place as listed, the seat that chance gave it."]
    log: list[RecordedMove | RecordedChance | RecordedAbsence]
