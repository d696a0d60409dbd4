"""Copying a running site into a backup file."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.operations import archive, database
from games.operations.archive import ArchiveError


def back_up(path: Path) -> Counter[str]:
    """Writes a backup file, and returns the number of rows of each model."""
    if path.exists() and not path.is_file():
        raise ArchiveError(f"{path} is not a file.")
    if path.resolve() in _own_files():
        raise ArchiveError(f"{path} is one of the site's own files. Choose another name.")
    counts: Counter[str] = Counter()
    with database.one_moment():
        archive.write(path, _lines(counts))
    return counts


def _own_files() -> list[Path]:
    name = connection.settings_dict["NAME"]
    files = [settings.KINGPOST_DATA_DIR / "secret_key", *(f"{name}{end}" for end in ("", "-wal", "-shm"))]
    return [Path(str(file)).resolve() for file in files]


def _lines(counts: Counter[str]) -> Iterator[Any]:
    # Use the migrations that are applied, not this version's models: a backup is made before an upgrade
    # migrates.
    loader = MigrationLoader(connection)
    migrations = archive.known_migrations(loader, loader.applied_migrations)
    if not migrations:
        raise ArchiveError("There is no site here to back up. Check KINGPOST_DATA_DIR and DATABASE_URL.")
    yield {
        "kingpost_backup": archive.FORMAT,
        "made_at": timezone.now(),
        "secret_key": settings.SECRET_KEY,
        "migrations": migrations,
    }
    for label, model in archive.models_at(loader, migrations).items():
        fields = [field.attname for field in model._meta.local_fields]
        yield {"model": label, "fields": fields, "last_id": database.last_id(model)}
        for row in model._base_manager.order_by("pk").values_list(*fields).iterator(chunk_size=500):
            counts[label] += 1
            yield row
    yield {"rows": counts.total()}
