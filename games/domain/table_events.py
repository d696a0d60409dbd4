"""Events that any table can have, whatever its game, and how events are stored and worded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

from games.domain import missing_games
from rules_engine import codec, referee
from rules_engine.phrases import span
from rules_engine.protocol import AnyGame, Names, Outcome, Told
from rules_engine.sentences import say, say_of_group, say_of_pair


class TableEvent:
    def narrate(self, names: Names) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class TableStarted(TableEvent):
    def narrate(self, names: Names) -> str:
        you, with_you = "You began the game.", "You began the game with {names}."
        return say_of_group(names, range(len(names)), you, with_you, "The game began between {names}.")


@dataclass(frozen=True)
class TableSeatLeft(TableEvent):
    seat: Annotated[int, "The seat that left."]
    how: Annotated[Literal["resigned", "forfeited"], "Whether it chose to leave, or ran out of time."]
    bot_finishes: Annotated[bool, "Whether a bot plays the seat to the end."]

    def narrate(self, names: Names) -> str:
        if self.how == "resigned":
            you, other = "You resigned.", "{name} resigned."
        else:
            you, other = "You ran out of time and forfeited.", "{name} ran out of time and forfeited."
        sentences = [say(names, self.seat, you, other)]
        if self.bot_finishes:
            sentences.append(say(names, self.seat, "A bot finishes for you.", "A bot finishes for them."))
        return " ".join(sentences)


@dataclass(frozen=True)
class TableTimedOut(TableEvent):
    seat: Annotated[int, "The seat whose time ran out."]
    holding: Annotated[bool, "Whether the stand-in stays until the player returns, not for one turn."]

    def narrate(self, names: Names) -> str:
        if self.holding:
            you = "You ran out of time, so a stand-in holds your seat until you return."
            other = "{name} ran out of time, so a stand-in holds the seat until they return."
        else:
            you = "You ran out of time, so a stand-in took the turn."
            other = "{name} ran out of time, so a stand-in took the turn."
        return say(names, self.seat, you, other)


@dataclass(frozen=True)
class TableSeatTakenBack(TableEvent):
    seat: Annotated[int, "The seat whose player returned."]

    def narrate(self, names: Names) -> str:
        return say(names, self.seat, "You took your seat back.", "{name} took their seat back.")


@dataclass(frozen=True)
class TableSeatHandedOver(TableEvent):
    by: Annotated[int, "The seat that called the stand-in."]
    seat: Annotated[int, "The silent seat."]

    def narrate(self, names: Names) -> str:
        you = "After a long silence, you called a stand-in for {target}."
        to_you = "After a long silence, {name} called a stand-in for you."
        other = "After a long silence, {name} called a stand-in for {target}."
        return say_of_pair(names, self.by, self.seat, you, to_you, other)


@dataclass(frozen=True)
class TableSeatSuspended(TableEvent):
    seat: Annotated[int, "The seat whose account was suspended."]

    def narrate(self, names: Names) -> str:
        you = "You were suspended, so a stand-in took your seat."
        return say(names, self.seat, you, "{name} is suspended, so a stand-in holds their seat.")


@dataclass(frozen=True)
class TableTimeGiven(TableEvent):
    by: Annotated[int, "The seat that gave the time."]
    seat: Annotated[int, "The seat that got it."]
    seconds: Annotated[int, "How much time was given."]

    def narrate(self, names: Names) -> str:
        you, to_you = "You gave {target} {time} more.", "{name} gave you {time} more."
        other = "{name} gave {target} {time} more."
        return say_of_pair(names, self.by, self.seat, you, to_you, other, time=span(self.seconds))


@dataclass(frozen=True)
class TableOutage(TableEvent):
    seconds: Annotated[int, "How long the site was down. Deadlines moved by as much."]

    def narrate(self, names: Names) -> str:
        return f"The site was down for {span(self.seconds)}, and the clocks stood still."


@dataclass(frozen=True)
class TableRestored(TableEvent):
    def narrate(self, names: Names) -> str:
        return "The site was restored from a backup. Any later moves were lost, and play goes on from here."


@dataclass(frozen=True)
class TableGameReturned(TableEvent):
    """The table had waited while its game was not installed."""

    def narrate(self, names: Names) -> str:
        return "This game was missing from the site for a while. It is back, and the turn has begun again."


@dataclass(frozen=True)
class TableHintTaken(TableEvent):
    seat: Annotated[int, "The seat that asked for a hint."]

    def narrate(self, names: Names) -> str:
        return say(names, self.seat, "You asked for a hint.", "{name} asked for a hint.")


@dataclass(frozen=True)
class TablePaused(TableEvent):
    seconds: Annotated[int, "How long the clocks stand still."]
    reason: Annotated[str, "The reason that was given, as plain text. It may be empty."]
    by_organiser: Annotated[bool, "False if the players agreed it among themselves."]

    def narrate(self, names: Names) -> str:
        if self.by_organiser:
            return _because(f"An organiser paused the clocks for {span(self.seconds)}.", self.reason)
        return _because(f"The players agreed to pause the clocks for {span(self.seconds)}.", self.reason)


@dataclass(frozen=True)
class TableResumed(TableEvent):
    seat: Annotated[int | None, "The seat that ended the pause. Null for an organiser."]
    seconds: Annotated[int, "How much longer the clocks stood still, to warn a player who was short of time."]
    reason: Annotated[str, "The reason that was given, as plain text. It may be empty."] = ""

    def narrate(self, names: Names) -> str:
        if self.seat is None:
            ended = "An organiser ended the pause."
        else:
            ended = say(names, self.seat, "You ended the pause.", "{name} ended the pause.")
        if self.seconds:
            ended += f" The clocks restart {span(self.seconds)} later, to leave time for a warning."
        return _because(ended, self.reason)


@dataclass(frozen=True)
class TableTimeGranted(TableEvent):
    seat: Annotated[int, "The seat that got the time."]
    seconds: Annotated[int, "How much time it got."]
    reason: Annotated[str, "The reason that was given, as plain text. It may be empty."]

    def narrate(self, names: Names) -> str:
        you, other = "An organiser gave you {time} more.", "An organiser gave {name} {time} more."
        return _because(say(names, self.seat, you, other, time=span(self.seconds)), self.reason)


@dataclass(frozen=True)
class TableSeatSubstituted(TableEvent):
    seat: Annotated[int, "The seat that has a new player."]
    reason: Annotated[str, "The reason that was given, as plain text. It may be empty."]

    def narrate(self, names: Names) -> str:
        you = "An organiser put a substitute in your seat. Its earlier moves were another player's."
        other = "An organiser put a substitute in {name}'s seat. Its earlier moves were another player's."
        return _because(say(names, self.seat, you, other), self.reason)


@dataclass(frozen=True)
class TableVoided(TableEvent):
    reason: Annotated[str, "The reason that was given, as plain text. It may be empty."]

    def narrate(self, names: Names) -> str:
        return _because("The game was voided, so it counts for nothing.", self.reason)


def _because(sentence: str, reason: str) -> str:
    return f"{sentence} Reason: “{reason}”" if reason else sentence


@dataclass(frozen=True)
class TableFinished(TableEvent):
    winners: Annotated[tuple[int, ...], "The seats that won. Empty if nobody did."]
    # New rows store only the code, and `shown` adds the reason. Rows from version 0.1.0 store only the
    # reason. Neither field is compared, so that a replay matches both kinds of row.
    reason: Annotated[str, "Why it ended, in a sentence that names nobody."] = field(
        default="", compare=False
    )
    code: Annotated[str, "Why it ended, as a code that never changes."] = field(default="", compare=False)

    @classmethod
    def of(cls, outcome: Outcome) -> "TableFinished":
        return cls(outcome.winners, code=outcome.code or outcome.reason)

    def narrate(self, names: Names) -> str:
        if not self.winners:
            return f"Nobody won. {self.reason}"
        won = say_of_group(names, self.winners, "You won.", "You and {names} won.", "{names} won.")
        return f"{won} {self.reason}"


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
    missing_games.require_installed(game)
    happened = codec.decode(event_types(game)[event["type"]], event["data"])
    if isinstance(happened, TableFinished) and happened.code:
        happened = shown(game, happened.winners, happened.code)
    if isinstance(happened, TableEvent):
        return happened.narrate(names)
    return game.wording.narrate(happened, names)
