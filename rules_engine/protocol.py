"""What a game supplies: pure functions over its own frozen state, view and event types.

States, views and events are frozen dataclasses made only of what `rules_engine.codec` can store.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Protocol, TypeVar

State = TypeVar("State")
View = TypeVar("View")

OptionValue = bool | str
Options = Mapping[str, OptionValue]
Seats = tuple[int, ...]
Moves = tuple[str, ...]
Names = Sequence[str]

# A bot: its seat's view and the moves to choose from. It never sees a state.
Strategy = Callable[[View, Moves, Random], str]
# A strong bot's value of each move. One that is better by 1.0 or more is clearly better.
Appraiser = Callable[[View, Moves, Random], Mapping[str, float]]


class Chance(Protocol):
    """The only source of randomness in the rules. Each call is one line of the log."""

    def die(self) -> int:
        """`die N`: a number from 1 to 6."""

    def deck(self, cards: Sequence[str]) -> tuple[str, ...]:
        """`deck CARD …`: all of `cards`, shuffled, from the top down."""

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        """`draw CARD …`: `count` different cards out of `cards`."""

    def blind(self, cards: Sequence[str]) -> str:
        """`blind CARD`: one card out of `cards`."""


@dataclass(frozen=True, slots=True)
class Told:
    """An event and its audience: some seats, or everyone (spectators too) if None."""

    event: Any
    audience: Seats | None

    def reaches(self, seat: int | None) -> bool:
        return self.audience is None or seat in self.audience


def to_all(event: object) -> Told:
    return Told(event, None)


def to_seats(event: object, *seats: int) -> Told:
    return Told(event, tuple(sorted(seats)))


@dataclass(frozen=True, slots=True)
class Step(Generic[State]):
    """A new state and what happened on the way to it.

    `same_turn` means that the mover has more to do in this turn (it drew, and must now play), so its
    clock runs on. A seat that wins a battle and leads the next starts a new turn.
    """

    state: State
    events: tuple[Told, ...] = ()
    same_turn: bool = False


@dataclass(frozen=True, slots=True)
class Reason:
    """The words for one way that a game can end. Only its code is stored, so they can be reworded."""

    # For any reader. It names nobody.
    plain: str
    # Where one seat brought the loss on itself: what it reads, and what the others read, with `{loser}`.
    to_loser: str = ""
    about_loser: str = ""


@dataclass(frozen=True, slots=True)
class Outcome:
    """Who won, and why: as a sentence that names nobody, and as a code that never changes."""

    winners: Seats
    reason: str
    code: str = ""

    @classmethod
    def of(cls, winners: Seats, code: str, reasons: Mapping[str, Reason]) -> "Outcome":
        return cls(winners, reasons[code].plain, code)


@dataclass(frozen=True, slots=True)
class Option:
    """A choice made when a table opens. The first value is the default."""

    name: str
    title: str
    help: str
    values: tuple[OptionValue, ...] = (False, True)
    # The seat counts at which a value other than the default is allowed; None for all.
    seat_counts: Seats | None = None
    recommended: OptionValue | None = None
    # True if the game was released without it. Older tables and records lack it, and play with the default.
    added_later: bool = False

    @property
    def default(self) -> OptionValue:
        return self.values[0]


@dataclass(frozen=True, slots=True)
class Brief:
    """The present phase, for a beginner."""

    # What the seat to move must decide, in a few words: "Crown blue or pass".
    task: str
    # One line on what is being decided and what is at stake. It suits any reader, on turn or not.
    line: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a search measured about a move, beside the move `other`. It is stored, so it holds no words."""

    code: str
    other: str
    numbers: dict[str, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Explainer(Generic[View]):
    """Says why a move is good, for hints and reviews."""

    # Given the move and those to compare it with. None if the numbers do not speak for the move.
    measure: Callable[[View, str, Moves, Random], Evidence | None]
    # A template for each code. It gets the numbers, and the two moves' labels as `{move}` and `{other}`.
    sentences: Mapping[str, str]
    # The codes which say that the two moves are about as good. A hint may say so, but a review may not.
    toss_ups: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, kw_only=True)
class Wording(Generic[View]):
    """A game's words. They see views and events only, so they cannot leak a card."""

    # A legal move as a button says it: "Play the Red King".
    label: Callable[[View, str], str]
    # Why a move, which may be any text, is not legal: "You must follow blue."
    why_not: Callable[[View, str], str]
    # One event as a sentence in the past tense.
    narrate: Callable[[Any, Names], str]
    # The position in a few lines of plain text, for mail and screen readers.
    describe: Callable[[View, Names], tuple[str, ...]]
    # The seat whose number is a legal move's last word, if any. Mail writes the player's name there.
    target: Callable[[str], int | None] = lambda move: None
    # None once the game is over.
    brief: Callable[[View], Brief | None] = lambda view: None


@dataclass(frozen=True, slots=True, kw_only=True)
class Foresight(Generic[View]):
    """The moves that a player may queue ahead of their turn."""

    # What may be queued now, with a label for each. A move that is listed twice may be queued twice.
    offers: Callable[[View], tuple[tuple[str, str], ...]]
    # A label for the part of the game that a queue applies to, such as one round. A queue is stale once the
    # label changes.
    occasion: Callable[[View], str] = lambda view: ""
    # Moves that stay in the queue after being played, so that they repeat. They are played automatically only
    # for a player who has queued them.
    standing: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class RoundStatus:
    """How one round of a match stands. All of it is public, and each tuple is by seat."""

    number: int
    # The seat that it awaits, or None once it is finished.
    turn: int | None
    moves_made: tuple[int, ...]
    # What it adds to the match's scores: all 0 until it is finished. Partners show the same figure.
    scores: tuple[int, ...]
    # What settles level scores, such as battles won so far. Partners show the same figure.
    tie_breaks: tuple[int, ...]

    @property
    def finished(self) -> bool:
        return self.turn is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Match(Generic[State, View]):
    """For a game made of rounds that are played side by side, and say nothing about each other.

    Rounds are numbered from 1. `rules_engine.rounds` spells their moves, and each event has a `round`.
    """

    # The game that each round is a round of. Its wording reads a round's view, and its rating is the match's.
    round_game: "AnyGame"
    # The seat that each round awaits, in order. None for a finished round.
    turns: Callable[[State], tuple[int | None, ...]]
    # Given a round's number.
    status: Callable[[State, int], RoundStatus]
    # Each round's view, in order, as `round_game` would give it.
    views: Callable[[View], tuple[Any, ...]]


def each_alone(players: int) -> tuple[Seats, ...]:
    return tuple((seat,) for seat in range(players))


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Game(Generic[State, View]):
    """One version of one game's rules. Callers go through `rules_engine.referee`, which checks first."""

    slug: str
    title: str
    blurb: str
    # A change that alters any replay is a new version, registered beside the old one.
    rules: int
    seat_counts: Seats
    options: tuple[Option, ...] = ()
    # What `scores` counts: "gold".
    score_unit: str

    state_type: type[State]
    view_type: type[View]
    event_types: tuple[type[Any], ...]

    # Given the seat count and a value for every option.
    start: Callable[[int, Options, Chance], Step[State]]
    waiting_on: Callable[[State], Seats]
    legal_moves: Callable[[State, int], Moves]
    # Given only moves that are in `legal_moves`.
    apply: Callable[[State, int, str, Chance], Step[State]]
    scores: Callable[[State], tuple[int, ...]]
    outcome: Callable[[State], Outcome | None]
    # Everything that one seat knows. The seat None is a spectator.
    view: Callable[[State, int | None], View]
    # Determinization: a random state that is consistent with the view.
    imagine: Callable[[View, Random], State]
    wording: Wording[View]

    # The words for each code that `outcome` gives.
    reasons: Mapping[str, Reason] = field(default_factory=dict)
    # Removes the seats that left a game of three or more players. If this is None, a bot plays on for them.
    forfeit: Callable[[State, Seats, Chance], Step[State]] | None = None
    # Takes any text, in lower case with single spaces, and returns its canonical spelling. It never raises.
    spell: Callable[[str], str] = str
    # The seats that win or lose together, for a seat count.
    sides: Callable[[int], tuple[Seats, ...]] = each_alone
    # Secret moves that may be made out of turn, and that do not change whose turn it is.
    asides: frozenset[str] = frozenset()
    # The seat's move if everyone can see that it is forced, or None. The site plays such a move
    # automatically.
    formality: Callable[[State, int], str | None] | None = None
    # Strategies by level. Every game also has the `random` level, without listing it.
    bots: Mapping[str, Strategy[View]] = field(default_factory=dict)
    appraise: Appraiser[View] | None = None
    explainer: Explainer[View] | None = None
    foresight: Foresight[View] | None = None
    # The seats that have been knocked out, and can no longer win.
    fallen: Callable[[State], Seats] = lambda state: ()
    # False where no choice matters. Such a game is never rated.
    skill: bool = True
    # Whether the game has hidden information, which a player could give away by talking.
    secrets: bool = True
    match: Match[State, View] | None = None

    @property
    def rated_as(self) -> str:
        """The slug of the game whose rating this one counts towards."""
        return self.match.round_game.slug if self.match else self.slug


AnyGame = Game[Any, Any]
