"""The moves that bots owe, by account. Plain SQL, since the ORM took longer here than a bot's move."""

from collections.abc import Sequence
from datetime import datetime

from django.db import connection

from accounts.sql import first_row

# The account of tables whose opener has been deleted.
NOBODY = 0


def account_of(table_id: str) -> int:
    """Whoever opened the table or, if that was a bot account, its owner."""
    row = first_row(
        "SELECT COALESCE(owner_id, accounts_user.id) FROM games_table "
        "JOIN accounts_user ON accounts_user.id = creator_id WHERE games_table.id = %s",
        [table_id],
    )
    return int(row[0]) if row else NOBODY


def with_moves(table_ids: Sequence[str]) -> list[str]:
    """Those of the tables at which a bot has a move to make, in the same order."""
    places = ", ".join(["%s"] * len(table_ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT table_id, move_due_at FROM games_seat WHERE table_id IN ({places})", list(table_ids)
        )
        found = {table_id for table_id, due_at in cursor.fetchall() if due_at}
    return [table_id for table_id in table_ids if table_id in found]


def next_table(account: int, due_by: datetime) -> str | None:
    """The account's table whose bot has waited longest."""
    values: list[object] = [connection.ops.adapt_datetimefield_value(due_by)]
    if account == NOBODY:
        # These include every fixture ever played, so the search starts from the seats that are due.
        mine = "move_due_at <= %s AND creator_id IS NULL"
    else:
        # COALESCE rules out the index of due seats. Through it, each table of a backlog would read them all.
        mine = (
            "COALESCE(move_due_at <= %s, FALSE) AND games_table.status = 'playing' "
            "AND creator_id IN (SELECT id FROM accounts_user WHERE id = %s OR owner_id = %s)"
        )
        values += [account, account]
    row = first_row(
        f"SELECT table_id FROM games_table JOIN games_seat ON table_id = games_table.id WHERE {mine} "
        # Skips seats that no bot would play, or the account would queue tasks for ever.
        "AND awaited AND (bot <> '' OR \"left\" <> '' OR stand_in <> '') ORDER BY move_due_at",
        values,
    )
    return row[0] if row else None
