"""Events that any table can have, whatever its game, and how events are stored and worded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from rules_engine import codec, referee
from rules_engine.phrases import listing, span
from rules_engine.protocol import AnyGame, Names, Outcome, Told


class TableEvent:
    def narrate(self, names: Names) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class TableStarted(TableEvent):
    def narrate(self, names: Names) -> str:
        return f"The game began between {listing(names)}."


@dataclass(frozen=True)
class TableSeatLeft(TableEvent):
    seat: int
    how: Literal["resigned", "forfeited"]
    bot_finishes: bool

    def narrate(self, names: Names) -> str:
        how = "resigned" if self.how == "resigned" else "ran out of time and forfeited"
        return f"{names[self.seat]} {how}.{' A bot finishes for them.' if self.bot_finishes else ''}"


@dataclass(frozen=True)
class TableTimedOut(TableEvent):
    seat: int
    holding: bool

    def narrate(self, names: Names) -> str:
        what = "holds the seat until they return" if self.holding else "took the turn"
        return f"{names[self.seat]} ran out of time, so a stand-in {what}."


@dataclass(frozen=True)
class TableSeatTakenBack(TableEvent):
    seat: int

    def narrate(self, names: Names) -> str:
        return f"{names[self.seat]} took their seat back."


@dataclass(frozen=True)
class TableSeatHandedOver(TableEvent):
    by: int
    seat: int

    def narrate(self, names: Names) -> str:
        return f"After a long silence, {names[self.by]} called a stand-in for {names[self.seat]}."


@dataclass(frozen=True)
class TableSeatSuspended(TableEvent):
    seat: int

    def narrate(self, names: Names) -> str:
        return f"{names[self.seat]} is suspended, so a stand-in holds their seat."


@dataclass(frozen=True)
class TableTimeGiven(TableEvent):
    by: int
    seat: int
    seconds: int

    def narrate(self, names: Names) -> str:
        return f"{names[self.by]} gave {names[self.seat]} {span(self.seconds)} more."


@dataclass(frozen=True)
class TableOutage(TableEvent):
    seconds: int

    def narrate(self, names: Names) -> str:
        return f"The site was down for {span(self.seconds)}, and the clocks stood still."


@dataclass(frozen=True)
class TableRestored(TableEvent):
    def narrate(self, names: Names) -> str:
        return "The site was restored from a backup. Any later moves were lost, and play goes on from here."


@dataclass(frozen=True)
class TableHintTaken(TableEvent):
    seat: int

    def narrate(self, names: Names) -> str:
        return f"{names[self.seat]} asked for a hint."


@dataclass(frozen=True)
class TableFinished(TableEvent):
    winners: tuple[int, ...]
    # Only the code is stored, and `shown` adds the reason. Version 0.1.0 stored only the reason, so
    # neither is compared.
    reason: str = field(default="", compare=False)
    code: str = field(default="", compare=False)

    @classmethod
    def of(cls, outcome: Outcome) -> "TableFinished":
        return cls(outcome.winners, code=outcome.code or outcome.reason)

    def narrate(self, names: Names) -> str:
        winners = listing(names[seat] for seat in self.winners) or "Nobody"
        return f"{winners} won. {self.reason}"


@cache
def event_types(game: AnyGame) -> dict[str, type[Any]]:
    """Every event that a table of this game can have, by its public name."""
    return {codec.type_name(kind): kind for kind in (*game.event_types, *TableEvent.__subclasses__())}


def stored(told: Told) -> dict[str, Any]:
    audience = None if told.audience is None else list(told.audience)
    return {"type": codec.type_name(type(told.event)), "audience": audience, "data": codec.encode(told.event)}


def shown(game: AnyGame, winners: Sequence[int], code: str) -> TableFinished:
    """The last event of a game, with its reason in today's words."""
    return TableFinished(tuple(winners), referee.reason_for(game, code).plain, code)


def narrated(game: AnyGame, event: dict[str, Any], names: Names) -> str:
    happened = codec.decode(event_types(game)[event["type"]], event["data"])
    if isinstance(happened, TableFinished) and happened.code:
        happened = shown(game, happened.winners, happened.code)
    if isinstance(happened, TableEvent):
        return happened.narrate(names)
    return game.wording.narrate(happened, names)
