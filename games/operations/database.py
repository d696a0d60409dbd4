"""What backup, restore and verify need that differs between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.apps import apps
from django.db import connection, transaction
from django.db.models import AutoField, Max, Model


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read in the block sees the database as it was at the first, and no writer waits for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Not `atomic`, because on SQLite our settings make it take the write lock.
        _run("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()


@contextmanager
def rebuilding() -> Iterator[None]:
    """One transaction that may drop, create and fill tables."""
    # SQLite's schema editor needs foreign keys off, and they cannot be switched inside a transaction.
    unchecked = connection.constraint_checks_disabled() if connection.vendor == "sqlite" else nullcontext()
    with unchecked, transaction.atomic():
        yield


def defer_constraints() -> None:
    """Lets rows be loaded in any order, after migrations have run in this transaction.

    On PostgreSQL, a migration that adds a foreign key to a table makes that key immediate until the commit.
    """
    if connection.vendor == "postgresql":
        _run("SET CONSTRAINTS ALL DEFERRED")


def check_constraints_at_once() -> None:
    """Lets migrations run in one transaction. PostgreSQL alters no table that has a check pending."""
    if connection.vendor == "postgresql":
        _run("SET CONSTRAINTS ALL IMMEDIATE")


def drop_tables() -> None:
    """Leaves alone any table that is not named for one of the site's apps."""
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    for name in connection.introspection.table_names():
        if name.startswith(ours):
            _run(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")


def has_rows(model: type[Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names() and model._base_manager.exists()


def last_id(model: type[Model]) -> int:
    """The highest id ever assigned, even to a row since deleted. 0 if the model has no automatic id."""
    key, table = model._meta.pk, model._meta.db_table
    if not isinstance(key, AutoField):
        return 0
    if connection.vendor == "postgresql":
        given = _run("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", table, key.column)
    else:
        given = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    return max(given or 0, model._base_manager.aggregate(last=Max("pk"))["last"] or 0)


def continue_ids_after(model: type[Model], last: int) -> None:
    """Makes new ids start after `last`. Links and cursors contain ids, so none may be used twice."""
    table = model._meta.db_table
    if connection.vendor == "postgresql":
        _run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table, model._meta.pk.column, last)
    else:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last)


def _run(statement: str, *values: str | int | None) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None
