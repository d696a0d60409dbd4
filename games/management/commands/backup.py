"""`kingpost backup FILE`: a consistent copy of a running site."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.operations import backups
from games.operations.archive import ArchiveError
from rules_engine.phrases import counted


class Command(BaseCommand):
    help = "Copies the database and the secret key into FILE. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            counts = backups.back_up(file)
        except ArchiveError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        accounts, tables = (
            counted(counts["accounts.user"], "account"),
            counted(counts["games.table"], "table"),
        )
        self.stdout.write(f"Saved {accounts} and {tables} in {file}. It holds every secret: keep it private.")
