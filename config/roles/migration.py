"""Brings the database up to date, one process at a time."""

import time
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
    # Connect outside the pool, which would report only a timeout and hide why the server cannot be reached.
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        holder = driver.connect(**connection.get_connection_params())
    with holder:
        # Use a transaction-level lock. PgBouncer keeps a session open, with its locks, after the client has
        # gone.
        while not holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK]).fetchone()[0]:
            # Waiting inside a transaction could take the pooler's last connection from the migration.
            holder.rollback()
            time.sleep(0.2)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def migrate() -> None:
    with lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()
