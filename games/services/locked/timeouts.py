"""The penalty for running out of time. The timeout, the warnings and the page all get it from here."""

from enum import Enum

from games.models import Seat, Table
from games.store import mail_addresses

TIMEOUTS_BEFORE_HOLDING = 2


class Penalty(Enum):
    """Each value is the sentence that tells the late player."""

    STAND_IN = "If your time runs out, a stand-in moves for you."
    HOLDING = "If your time runs out, a stand-in holds your seat until you take it back."
    FORFEIT = "If your time runs out, you forfeit the game."
    LOSS = "If your time runs out, the game ends and you lose, because only bots would be left playing."
    CLOSE = "If your time runs out, the game ends, because nobody would be left playing."


def penalty(seat: Seat, warned: bool = True) -> Penalty:
    """What a timeout would do now. A player who was not `warned`, or cannot be mailed, never forfeits."""
    table = seat.table
    if (
        table.on_timeout == Table.OnTimeout.FORFEIT
        and warned
        and seat.user
        and mail_addresses.can_be_mailed(seat.user)
    ):
        return Penalty.FORFEIT
    if seat.timeouts_in_a_row + 1 < TIMEOUTS_BEFORE_HOLDING:
        return Penalty.STAND_IN
    others = [other for other in table.all_seats if other.number != seat.number]
    if not all(other.bot or other.left or other.stand_in == Seat.StandIn.HOLDING for other in others):
        return Penalty.HOLDING
    return Penalty.LOSS if any(other.bot for other in others) else Penalty.CLOSE
