"""Plain SQL for the few statements that every move and page needs.

Building these queries with the ORM took over half of a move's CPU time.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model

from accounts.sql import JOIN_OWNER, Row, first_row, read_user, reader, select, user_columns
from games.models import Entry, Seat, Table

_SEATS = f"games_seat LEFT JOIN accounts_user ON accounts_user.id = games_seat.user_id {JOIN_OWNER}"


def _seat_columns() -> str:
    return f"{reader(Seat).columns}, {user_columns()}"


def locked_table(table_id: str) -> Table | None:
    """A table with its seats, locked until the transaction ends."""
    database = connections[DEFAULT_DB_ALIAS]
    of_table = f"SELECT {reader(Table).columns} FROM games_table WHERE id = %s"
    # Seats are read by a second statement. One that had waited for the lock would see them as they were
    # before it waited.
    of_seats = f"SELECT {_seat_columns()} FROM {_SEATS} WHERE table_id = %s ORDER BY number"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            row = cursor.execute(f"{of_table} FOR NO KEY UPDATE; {of_seats}", [table_id] * 2).fetchone()
            cursor.nextset()
        else:
            row = cursor.execute(of_table, [table_id]).fetchone()
            cursor.execute(of_seats, [table_id])
        seats = cursor.fetchall()
    if row is None:
        return None
    table: Table = reader(Table).read(row, database)
    table.all_seats = [_seat(table, seat, database) for seat in seats]
    return table


def tables(table_ids: Sequence[str]) -> dict[str, Table]:
    """Tables with their seats.

    It is one query, so that a seat's prompt always matches the table's position.
    """
    database = connections[DEFAULT_DB_ALIAS]
    columns = f"{reader(Table).columns}, {_seat_columns()}"
    with database.cursor() as cursor:
        cursor.execute(
            f"SELECT {columns} FROM {_SEATS} JOIN games_table ON games_table.id = table_id "
            f"WHERE table_id IN ({', '.join(['%s'] * len(table_ids)) or 'NULL'}) ORDER BY number",
            table_ids,
        )
        results = cursor.fetchall()
    found: dict[str, Table] = {}
    names = reader(Table).names
    for row in results:
        table_id = row[names.index("id")]
        if table_id not in found:
            found[table_id] = reader(Table).read(row, database)
            found[table_id].all_seats = []
        found[table_id].all_seats.append(_seat(found[table_id], row[len(names) :], database))
    return found


def _seat(table: Table, values: Sequence[Any], database: Any) -> Seat:
    seat: Seat = reader(Seat).read(values, database)
    seat.table = table
    if seat.user_id is not None:
        seat.user = read_user(values, database)
    return seat


def latest_entries(table: Table, viewer_bit: int, limit: int) -> list[Entry]:
    """The last entries that reach one viewer, the newest first, and none newer than `table` itself."""
    condition = "table_id = %s AND number < %s AND (audience & %s) > 0 ORDER BY number DESC LIMIT %s"
    return select(Entry, condition, [table.id, table.log_length, viewer_bit, limit])


def note(table_id: str, user_id: int) -> str:
    row = first_row("SELECT text FROM games_note WHERE table_id = %s AND user_id = %s", [table_id, user_id])
    return row[0] if row else ""


def awaiting_count(user_id: int) -> int:
    """Counts `lookup.seats_to_answer`."""
    row = first_row(
        "SELECT COUNT(*) FROM games_seat seat JOIN games_table ON games_table.id = seat.table_id "
        "WHERE seat.user_id = %s AND games_table.day IS NULL AND ("
        "(seat.awaited AND seat.\"left\" = '' AND seat.stand_in = '') "
        "OR (seat.status = %s AND games_table.status = %s))",
        [user_id, Seat.Status.INVITED.value, Table.Status.WAITING.value],
    )
    return row[0] if row else 0


def as_stored(row: Model) -> dict[str, Any]:
    """A row's values now, for `Writes.update`. JSON is copied, so that an edit in place is seen too."""
    values = vars(row).copy()
    for name in _json_fields(type(row)):
        values[name] = _copy_json(values[name])
    return values


@cache
def _json_fields(model: Any) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if isinstance(field, JSONField)]


def _copy_json(value: Any) -> Any:
    """Every move makes these copies, and `copy.deepcopy` is several times slower."""
    if isinstance(value, list):
        return [_copy_json(item) for item in value]
    if isinstance(value, dict):
        return {key: _copy_json(item) for key, item in value.items()}
    return value


class Writes:
    """The statements of one change. PostgreSQL gets them together, in one round trip."""

    def __init__(self) -> None:
        self._database = connections[DEFAULT_DB_ALIAS]
        self._statements: list[tuple[str, list[list[Any]]]] = []

    def insert(self, rows: Sequence[Model]) -> None:
        """Inserts rows of one model. Their primary keys are not set on the objects."""
        if rows:
            meta = rows[0]._meta
            fields = [field for field in meta.concrete_fields if not field.primary_key]
            columns, placeholders = (
                ", ".join(f'"{field.column}"' for field in fields),
                ", ".join(["%s"] * len(fields)),
            )
            self._add(f"INSERT INTO {meta.db_table} ({columns}) VALUES ({placeholders})", rows, fields)

    def update(self, rows: Sequence[Row], stored: Sequence[dict[str, Any]]) -> list[Row]:
        """Updates the columns that differ from `as_stored` of each row. Returns the rows that changed."""
        meta = rows[0]._meta
        changed, edited = [], set()
        for row, before in zip(rows, stored, strict=True):
            now = vars(row)
            if names := [f.attname for f in meta.concrete_fields if now[f.attname] != before[f.attname]]:
                changed.append(row)
                edited.update(names)
        if changed:
            fields = [field for field in meta.concrete_fields if field.attname in edited]
            assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
            self._add(f"UPDATE {meta.db_table} SET {assignments} WHERE id = %s", changed, [*fields, meta.pk])
        return changed

    def _add(self, statement: str, rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> None:
        values = [[f.get_db_prep_save(vars(row)[f.attname], self._database) for f in fields] for row in rows]
        self._statements.append((statement, values))

    def run(self) -> None:
        if not self._statements:
            return
        with self._database.cursor() as cursor:
            if self._database.vendor == "postgresql":
                script = "; ".join(statement for statement, rows in self._statements for _ in rows)
                cursor.execute(
                    script, [value for _, rows in self._statements for row in rows for value in row]
                )
            else:
                for statement, rows in self._statements:
                    cursor.executemany(statement, rows)
