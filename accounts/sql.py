"""Model instances from plain SQL, for the few queries that every request makes.

Columns and conversions still come from the models, so a new field needs nothing here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

from accounts.models import User

Row = TypeVar("Row", bound=Model)

JOIN_OWNER = "LEFT JOIN accounts_user bot_owner ON bot_owner.id = accounts_user.owner_id"


@dataclass(frozen=True)
class Reader(Generic[Row]):
    """Turns one model's share of a result row into an instance."""

    model: type[Row]
    columns: str
    names: list[str]
    converters: list[tuple[int, Callable[..., Any], Any]]

    def read(self, values: Sequence[Any], database: Any) -> Row:
        values = list(values[: len(self.names)])
        for index, convert, column in self.converters:
            if values[index] is not None:
                values[index] = convert(values[index], column, database)
        # Build the instance as unpickling does. `from_db` is slow, and its signals have no receivers.
        row = self.model.__new__(self.model)
        vars(row).update(zip(self.names, values, strict=True), _state=ModelState())
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        return row


@cache
def reader(model: Any) -> Reader[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    fields = model._meta.concrete_fields
    converters = [
        (index, convert, column)
        for index, column in enumerate(field.cached_col for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    columns = ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields)
    return Reader(model, columns, [field.attname for field in fields], converters)


def first_row(query: str, values: Sequence[Any]) -> tuple[Any, ...] | None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        row: tuple[Any, ...] | None = cursor.execute(f"{query} LIMIT 1", values).fetchone()
    return row


def select(model: type[Row], condition: str, values: Sequence[Any]) -> list[Row]:
    """`condition` is all that follows WHERE."""
    database, of_model = connections[DEFAULT_DB_ALIAS], reader(model)
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {of_model.columns} FROM {model._meta.db_table} WHERE {condition}", values)
        return [of_model.read(row, database) for row in cursor.fetchall()]


def user_columns() -> str:
    """The last columns of a query that has `JOIN_OWNER`."""
    return f"{reader(User).columns}, bot_owner.username, bot_owner.is_active"


def read_user(values: Sequence[Any], database: Any) -> User:
    """Reads a user from a row's last columns. For a bot account's owner, only the name is loaded."""
    user: User = reader(User).read(values[-len(reader(User).names) - 2 :], database)
    if user.owner_id is not None:
        loaded = {"id": user.owner_id, "username": values[-2], "is_active": bool(values[-1])}
        names = [name for name in reader(User).names if name in loaded]
        user.owner = User.from_db(DEFAULT_DB_ALIAS, names, [loaded[name] for name in names])
    return user
