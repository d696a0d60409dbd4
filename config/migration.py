"""Brings the database up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config import data_folder

_ADVISORY_LOCK = int.from_bytes(b"kingpost")


@contextmanager
def lock() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with data_folder.locked(settings.KINGPOST_DATA_DIR, "migration"):
            yield
        return
    # Outside the pool, which would hide why the server cannot be reached behind a timeout.
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        holder = driver.connect(**connection.get_connection_params(), autocommit=True)
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield


def migrate() -> None:
    with lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()
