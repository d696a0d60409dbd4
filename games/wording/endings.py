"""How a game ended, in words for one reader. Pages, lists, mail, webhooks and the API all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.models import Seat, Table
from games.models.redacted import AnySeat, AnyTable
from games.models.rulings import Ruling
from rules_engine import referee
from rules_engine.phrases import listing
from rules_engine.protocol import AnyGame, Reason

CALLED_OFF = "called_off"
# Every person had left, and the bots did not play on. The seats that led at that moment are not named.
CLOSED = "closed"
# One of two seats resigned or forfeited.
LEFT = "left"

_LEAVING = {
    Seat.Left.RESIGNED.value: Reason("", "You resigned.", "{loser} resigned."),
    Seat.Left.FORFEITED.value: Reason("", "You ran out of time.", "{loser} ran out of time."),
}


class Result(StrEnum):
    WON = "won"
    SHARED = "shared"
    LOST = "lost"
    # Nobody won.
    NONE = "none"


LABELS = {Result.WON: "Won", Result.SHARED: "Shared win", Result.LOST: "Lost", Result.NONE: "No result"}
_VERDICTS = {
    Result.WON: "You won.",
    Result.SHARED: "You shared the win.",
    Result.LOST: "You lost.",
    Result.NONE: "Nobody won.",
}


def result(game: AnyGame, players: int, winners: Sequence[int], number: int, left: str) -> Result:
    if len(winners) == players:
        return Result.SHARED
    if left:
        # Even if the bot that finished for them won.
        return Result.LOST
    if number not in winners:
        return Result.LOST if winners else Result.NONE
    return Result.WON if _one_side(game, players, winners) else Result.SHARED


def result_of(seat: AnySeat) -> Result:
    """How a finished table ended for one of its seats."""
    table = seat.table
    if table.ending == CALLED_OFF or table.voided_at:
        return Result.NONE
    return result(table.game, table.players, table.winners, seat.number, seat.left)


def named_winners(table: AnyTable) -> list[int]:
    """The seats that are shown as having won."""
    return [] if table.ending == CLOSED or table.voided_at or _is_draw(table) else table.winners


@dataclass(frozen=True)
class Ending:
    """The end of a finished table, for the person in one seat or for a spectator (None)."""

    table: AnyTable
    reader: AnySeat | None

    @property
    def headline(self) -> str:
        """Who won. It is a heading, so it has no full stop."""
        table, reader = self.table, self.reader
        if table.voided_at:
            return "The game was voided"
        if table.ending == CALLED_OFF:
            return "The game was called off"
        if table.ending == CLOSED:
            return "You lost" if reader and result_of(reader) is Result.LOST else "The game ended early"
        if _is_draw(table):
            return "It was a draw"
        if not table.winners:
            return "Nobody won"
        others = listing(table.names[n] for n in table.winners if reader is None or n != reader.number)
        together = _one_side(table.game, table.players, table.winners)
        if reader is None or reader.number not in table.winners:
            return f"{others} won" if together else f"{others} shared the win"
        if not others:
            return "You won"
        return f"You and {others} won" if together else f"You shared the win with {others}"

    @property
    def detail(self) -> str:
        """Why it ended so."""
        table, reader = self.table, self.reader
        if table.voided_at:
            return "Nobody wins or loses. The history gives the reason."
        if table.called_off_by is not None:
            if reader and reader.number == table.called_off_by:
                return "You called it off before your first move, so nobody wins or loses."
            caller = table.names[table.called_off_by]
            return f"{caller} called it off before their first move, so nobody wins or loses."
        if table.ending == CLOSED:
            return _joined(self._own_leaving(), "No person was left at the table, so the game ended there.")
        if _is_draw(table):
            return table.end_reason
        losers = [seat for seat in table.all_seats if seat.number not in table.winners]
        reason = referee.reason_for(table.game, table.ending)
        if table.ending == LEFT:
            reason = _LEAVING.get(losers[0].left, reason)
        if reason.to_loser and len(losers) == 1:
            return reason.to_loser if losers[0] == reader else reason.about_loser.format(loser=losers[0].name)
        return _joined(self._own_leaving(), reason.plain)

    @property
    def rating(self) -> str:
        """What it did to the reader's rating. Empty at an unrated table, and until ratings are written."""
        if self.reader is None or not self.table.rated or self.rating_is_due:
            return ""
        gained = self.reader.rating_gained
        if self.table.ending == CALLED_OFF or self.table.voided_at or gained == 0:
            return "Your rating is unchanged."
        if gained is None and _changed_hands(self.reader):
            return "Your rating is unchanged, because you took this seat over."
        if gained is None:
            return "Your rating is unchanged, because an opponent never moved."
        return f"Your rating rose by {gained}." if gained > 0 else f"Your rating fell by {-gained}."

    @property
    def rating_is_due(self) -> bool:
        return self.reader is not None and self.table.rating_due_at is not None

    @property
    def text(self) -> str:
        """All of the above, as a paragraph."""
        return _joined(f"{self.headline}.", self.detail, self.rating)

    @property
    def in_history(self) -> str:
        # The same step of the history has just said who left.
        return _joined(f"{self.headline}.", "" if self.table.ending == LEFT else self.detail)

    @property
    def verdict(self) -> str:
        """The reader's result in a sentence that names nobody, for places that others may read."""
        if self.reader is None:
            return ""
        if self.table.voided_at:
            return "It was voided."
        if self.table.ending == CALLED_OFF:
            return "It was called off."
        return "It was a draw." if _is_draw(self.table) else _VERDICTS[result_of(self.reader)]

    @property
    def label(self) -> str:
        """The reader's result in a word or two, for a list of tables."""
        if self.reader is None:
            return ""
        if self.table.voided_at:
            return "Void"
        if self.table.ending == CALLED_OFF:
            return "Called off"
        if _is_draw(self.table):
            return "Draw"
        return self.reader.get_left_display() if self.reader.left else LABELS[result_of(self.reader)]

    @property
    def won(self) -> bool:
        reader = self.reader
        return reader is not None and not reader.left and reader.number in named_winners(self.table)

    def _own_leaving(self) -> str:
        if self.reader and self.reader.left:
            return _LEAVING[self.reader.left].to_loser
        if self.reader and self.table.ending == CLOSED:
            return "You were away for too long."
        return ""


def of(table: AnyTable, user_id: int | None) -> Ending | None:
    """None unless the table has finished."""
    return Ending(table, table.seat_of(user_id)) if table.status == Table.Status.FINISHED else None


def _changed_hands(seat: AnySeat) -> bool:
    return Ruling.objects.filter(table=seat.table.id, kind=Ruling.Kind.SUBSTITUTE, seat=seat.number).exists()


def _is_draw(table: AnyTable) -> bool:
    return len(table.winners) == table.players


def _one_side(game: AnyGame, players: int, winners: Sequence[int]) -> bool:
    return any(set(winners) <= set(side) for side in game.sides(players))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
