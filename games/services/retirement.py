"""Retiring an account, so that no table is left waiting for it."""

from contextlib import suppress

from accounts import bots
from accounts.models import User
from games.models import Seat, Table
from games.refusals import Refusal
from games.services import lobby, play


def retire(account: User) -> None:
    """The account closes last, so that its owner can ask again if this is cut short."""
    account.tokens.all().delete()
    # Waiting tables come first, as one of them may start meanwhile.
    for status, depart in ((Table.Status.WAITING, lobby.leave), (Table.Status.PLAYING, play.resign)):
        seats = Seat.objects.filter(user=account, left="", table__status=status)
        for table_id in list(seats.values_list("table_id", flat=True)):
            with suppress(Refusal):
                depart(table_id, account)
    bots.close(account)
