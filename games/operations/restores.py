"""Replacing a site with a backup, in one transaction."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from accounts.models import User
from games.models import Heartbeat, Table
from games.operations import archive, database, timelines
from games.operations.archive import ArchiveError, Migration
from games.work import heartbeat

BATCH = 500
_MISSHAPEN = (LookupError, TypeError, ValueError, StopIteration, FieldDoesNotExist, ValidationError)


@dataclass(frozen=True)
class Header:
    secret_key: str
    migrations: list[Migration]


def check(path: Path) -> Header:
    """Reads the whole file, and touches no database."""
    lines = archive.read(path)
    try:
        first = last = next(lines)
        if first["kingpost_backup"] != archive.FORMAT:
            raise ArchiveError(f"{path} was made by a later version of Kingpost.")
        rows = 0
        for last in lines:
            rows += isinstance(last, list)
        if last != {"rows": rows} or not isinstance(first["secret_key"], str):
            raise archive.damaged(path)
        named = [(str(app), str(name)) for app, name in first["migrations"]]
    except _MISSHAPEN:
        raise archive.damaged(path) from None
    return Header(first["secret_key"], archive.known_migrations(MigrationLoader(None), named))


def restore(
    path: Path, keep_key: Callable[[str], None], replace: bool = False, nothing_lost: bool = False
) -> Counter[str]:
    """Builds the backup's schema, fills it and migrates it. `keep_key` is called just before the commit.

    `nothing_lost` means that the site has not run since the backup, so its prompts and cursors stay valid.
    """
    header = check(path)
    if database.has_rows(Heartbeat) and heartbeat.is_beating():
        raise ArchiveError("This site is running, and would lose the moves that it accepts. Stop it first.")
    with database.rebuilding():
        if not replace and (database.has_rows(User) or database.has_rows(Table)):
            raise ArchiveError("This site already has accounts or tables. To erase them, add --replace.")
        database.drop_tables()
        models = _create_tables(header.migrations)
        database.defer_constraints()
        try:
            counts = _load(islice(archive.read(path), 1, None), models)
            connection.check_constraints()
        except _MISSHAPEN:
            raise archive.damaged(path) from None
        except IntegrityError:
            raise ArchiveError(f"A row in {path} refers to one that is missing.") from None
        ContentType.objects.clear_cache()
        database.check_constraints_at_once()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        database.defer_constraints()
        if not nothing_lost:
            timelines.start()
        keep_key(header.secret_key)
    return counts


def _create_tables(migrations: list[Migration]) -> dict[str, type[Model]]:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    in_order = dict.fromkeys(step for name in migrations for step in graph.forwards_plan(name))
    plan: Any = [(graph.nodes[name], False) for name in in_order]
    executor.migrate(migrations, plan=plan)
    return archive.models_at(executor.loader, migrations)


def _load(lines: Iterator[Any], models: dict[str, type[Model]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    headings: list[dict[str, Any]] = []
    for are_rows, run in groupby(lines, lambda line: isinstance(line, list)):
        if are_rows:
            label = headings[-1]["model"]
            counts[label] = _insert(models[label], headings[-1]["fields"], run)
        else:
            headings += run
    for heading in headings:
        if heading.get("last_id"):
            database.continue_ids_after(models[heading["model"]], heading["last_id"])
    return counts


def _insert(model: type[Model], names: list[str], rows: Iterator[list[Any]]) -> int:
    """Inserts with plain SQL, because saving a model would overwrite its automatic timestamps."""
    quote = connection.ops.quote_name
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    table, columns = quote(model._meta.db_table), ", ".join(quote(field.column) for field in fields)
    statement = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    count = 0
    with connection.cursor() as cursor:
        # A migration may have put rows there, and the backup has them too.
        cursor.execute(f"DELETE FROM {table}")
        while batch := [_prepared(fields, row) for row in islice(rows, BATCH)]:
            try:
                cursor.executemany(statement, batch)
            except (DataError, IntegrityError) as error:
                # Keep only the first line of the database's message: the others quote the row's data.
                cause = str(error).partition("\n")[0]
                raise ArchiveError(f"The database refused a row of {model._meta.label}: {cause}") from None
            count += len(batch)
    return count


def _prepared(fields: list[Any], row: list[Any]) -> list[Any]:
    return [
        field.get_db_prep_save(field.to_python(value), connection)
        for field, value in zip(fields, row, strict=True)
    ]
