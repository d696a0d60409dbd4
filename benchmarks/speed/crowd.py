"""Fills the database with copies of one running table, each with its log, seats and notices."""

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import User
from games.models import Entry, Notice, Seat, Table

PEOPLE = 20_000
AT_ONCE = 50_000
FIRST_PERSON = 1_000_000


def _copy(model: type[Model], where: str, numbers: range, **changed: str) -> None:
    """Copies the matching rows once for each number `i`, with the `changed` columns as SQL."""
    columns = [f.column for f in model._meta.concrete_fields if not f.primary_key or f.column in changed]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE n(i) AS (SELECT {numbers[0]} UNION ALL "
            f"SELECT i + 1 FROM n WHERE i < {numbers[-1]}) "
            f"INSERT INTO {table} ({names}) SELECT {values} FROM n CROSS JOIN {table} WHERE {where}"
        )


def copy_people(user: User, people: int = PEOPLE) -> None:
    """They have no verified address, so nothing is mailed to them."""
    _copy(User, f"id = {user.pk}", range(people), id=f"{FIRST_PERSON} + i", username="'person' || i")


def copy_table(table: Table, numbers: range, people: int = PEOPLE) -> None:
    first = min(seat.user_id for seat in table.all_seats)
    person = f"{FIRST_PERSON} + (4 * i + user_id - {first}) % {people}"
    creator = f"{FIRST_PERSON} + 4 * i % {people}"
    where, copy_id = f"table_id = '{table.id}'", "'copy' || i"
    for start in range(0, len(numbers), AT_ONCE):
        some = numbers[start : start + AT_ONCE]
        with transaction.atomic():
            if connection.vendor == "postgresql":
                # Skips the checks of foreign keys, which would take most of the time.
                connection.cursor().execute("SET LOCAL session_replication_role = replica")
            _copy(Table, f"id = '{table.id}'", some, id=copy_id, creator_id=creator)
            _copy(Entry, where, some, table_id=copy_id)
            _copy(Seat, where, some, table_id=copy_id, user_id=person)
            _copy(Notice, where, some, table_id=copy_id, user_id=person)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")
