"""The full state of a game, secrets included, and the types that views and events share with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeVar

from rules_engine.protocol import Seats, each_alone
from rules_engine.titles.four_kingdoms.cards import Cards

Item = TypeVar("Item")

GOLD_TO_WIN = 10
HAND_SIZE = {3: 7, 4: 5}
DECK_SIZE = {3: 3, 4: 4}
PLOYS_A_GAME = 2


class Phase(StrEnum):
    FIRST_PASS = "first_pass"
    SECOND_PASS = "second_pass"
    DISCARD = "discard"
    BATTLE = "battle"
    OVER = "over"


class Fate(StrEnum):
    """What has become of the face-up card."""

    OFFERED = "offered"
    TAKEN = "taken"
    TURNED_DOWN = "turned_down"


class Theft(StrEnum):
    SUCCEEDED = "succeeded"
    CAUGHT = "caught"


@dataclass(frozen=True, slots=True)
class Variations:
    crusade: Annotated[bool, "Whether a crowner may fight alone."] = False
    plague: Annotated[bool, "Whether a seat may trade cards for the face-down deck."] = False
    thief: Annotated[bool, "Whether a team may try to steal the deal."] = False
    revolt: Annotated[bool, "Whether a dealer who must crown may call a round with no royals."] = False


@dataclass(frozen=True, slots=True)
class Call:
    """A seat's bid."""

    seat: Annotated[int, "The seat that spoke."]
    kind: Annotated[Literal["pass", "crown", "revolt", "plague"], "What it said."]
    second_pass: Annotated[bool, "Whether the face-up card had been turned down by then."]
    kingdom: Annotated[str | None, "The kingdom that it crowned. Null for any other call."] = None
    crusade: Annotated[bool, "Whether it chose to fight alone."] = False


@dataclass(frozen=True, slots=True)
class Swap:
    """The cards exchanged in a Plague, which only that seat knows."""

    seat: int
    given_up: Cards
    received: Cards


@dataclass(frozen=True, slots=True)
class Play:
    seat: Annotated[int, "The seat whose card it is."]
    card: Annotated[str, "The card, such as `red-king` or `wizard`."]


@dataclass(frozen=True, slots=True)
class Battle:
    plays: Annotated[tuple[Play, ...], "Its cards, in the order played."]
    winner: Annotated[int, "The seat that won it."]


@dataclass(frozen=True, slots=True)
class Ploys:
    """One team's thefts and watches, and the seat that has spent one this round."""

    thefts_left: Annotated[int, "How many thefts the team may still try."] = PLOYS_A_GAME
    watches_left: Annotated[int, "How many watches the team may still keep."] = PLOYS_A_GAME
    stolen_by: Annotated[int | None, "The seat that has spent a theft this round, if one has."] = None
    watched_by: Annotated[int | None, "The seat that has spent a watch this round, if one has."] = None


@dataclass(frozen=True, slots=True)
class RoundResult:
    """One line of the score sheet. All of it is public."""

    number: Annotated[int, "The round, from 1."]
    dealer: Annotated[int, "The seat that dealt."]
    crowner: Annotated[int, "The seat that crowned or revolted."]
    royals: Annotated[str | None, "The crowned kingdom. Null after a revolt."]
    crusade: Annotated[bool, "Whether the crowner fought alone."]
    battles_won: Annotated[tuple[int, ...], "By seat. Partners each count their own battles."]
    gold_won: Annotated[tuple[int, ...], "By seat. Partners both show their team's gold."]
    theft: Annotated[Theft | None, "How a theft of the next deal went. Null if none came to light."]


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    players: int
    options: Variations
    gold: tuple[int, ...]
    # None for a round of a match, which stands alone: no deal follows it.
    gold_to_win: int | None = GOLD_TO_WIN
    # Above 1 only for a round of a match.
    first_round: int = 1
    finished_rounds: tuple[RoundResult, ...] = ()
    last_battle: Battle | None = None
    # By team, and empty without Thief.
    ploys: tuple[Ploys, ...] = ()

    # The rest belongs to one round.
    dealer: int
    phase: Phase = Phase.FIRST_PASS
    turn: int | None
    hands: tuple[Cards, ...]
    # Kept sorted. Its order never matters, since a Plague takes the whole deck.
    deck: Cards
    face_up: str
    face_up_fate: Fate = Fate.OFFERED
    charmed: bool = False
    calls: tuple[Call, ...] = ()
    swaps: tuple[Swap, ...] = ()
    discard: str | None = None
    crowner: int | None = None
    royals: str | None = None
    sitting_out: int | None = None
    battle: tuple[Play, ...] = ()
    finished_battles: tuple[Battle, ...] = ()


def sides(players: int) -> tuple[Seats, ...]:
    return ((0, 2), (1, 3)) if players == 4 else each_alone(players)


def side_of(seat: int, players: int) -> Seats:
    return next(side for side in sides(players) if seat in side)


def team_of(seat: int) -> int:
    """With four seats, the seat's place in `sides`."""
    return seat % 2


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def left_of(seat: int, players: int, skipping: int | None = None) -> int:
    following = (seat + 1) % players
    return (following + 1) % players if following == skipping else following


def battles_won(state: State) -> tuple[int, ...]:
    winners = [battle.winner for battle in state.finished_battles]
    return tuple(winners.count(seat) for seat in range(state.players))


def next_number(state: State) -> int:
    """The number of the first round that has not been scored."""
    return state.first_round + len(state.finished_rounds)


def with_item(items: Sequence[Item], place: int, item: Item) -> tuple[Item, ...]:
    return (*items[:place], item, *items[place + 1 :])
