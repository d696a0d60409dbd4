"""The backup file: gzipped lines of JSON, the same from either database.

A header comes first. Each model follows as an object and then a list for each row. A last object counts them.
"""

import base64
import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO
from uuid import UUID

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.duration import duration_iso_string

FORMAT = 1
Migration = tuple[str, str]


class ArchiveError(Exception):
    """A backup or a restore is refused, for a reason that the operator can read."""


def write(path: Path, lines: Iterable[Any]) -> None:
    with whole_file(path) as file, gzip.open(file, "wt", compresslevel=3, encoding="ascii") as text:
        for line in lines:
            text.write(json.dumps(line, separators=(",", ":"), default=_as_text) + "\n")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Writes a file atomically. Only its owner can read it, and it is synced to disk."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def read(path: Path) -> Iterator[Any]:
    """Yields each line's value. Gzip's checksum is only verified after the last line."""
    try:
        with gzip.open(path, "rt", encoding="ascii") as text:
            yield from map(json.loads, text)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
        raise damaged(path) from None


def damaged(path: Path) -> ArchiveError:
    return ArchiveError(f"{path} is damaged, or is not a Kingpost backup.")


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads back. Django's own encoder drops microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def known_migrations(loader: MigrationLoader, applied: Iterable[Migration]) -> list[Migration]:
    """The applied migrations under this version's names, which differ if some have been squashed."""
    names = set(applied)
    for name, squashed in loader.replacements.items():
        if names >= set(squashed.replaces):
            names = names - set(squashed.replaces) | {name}
    if unknown := sorted(names - loader.graph.nodes.keys()):
        raise ArchiveError(
            f"This version of Kingpost lacks the migration {'.'.join(unknown[0])}. "
            "Use the version that the data comes from, or a later one."
        )
    return sorted(names)


def models_at(loader: MigrationLoader, migrations: list[Migration]) -> dict[str, type[Model]]:
    """Every model as those migrations left it, with the tables behind many-to-many fields."""
    state = loader.graph.make_state(migrations, real_apps=loader.unmigrated_apps)
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
