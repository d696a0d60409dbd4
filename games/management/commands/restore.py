"""`kingpost restore FILE`: puts a backup in place, on either database."""

import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.operations import archive, restores
from games.operations.archive import ArchiveError
from rules_engine.phrases import counted


class Command(BaseCommand):
    help = "Restores the backup in FILE. Stop the site first. If it fails, nothing is changed."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--replace", action="store_true", help="erase the accounts and tables here")
        parser.add_argument("--check", action="store_true", help="only check that the file is whole")
        parser.add_argument(
            "--nothing-lost",
            action="store_true",
            help="the site has not run since the backup: keep its prompts, cursors and clocks",
        )

    def handle(self, *args: Any, file: Path, replace: bool, check: bool, **options: Any) -> None:
        try:
            if check:
                restores.check(file)
                self.stdout.write(f"{file} is whole, and this version can restore it.")
            else:
                self._restore(file, replace, options["nothing_lost"])
        except ArchiveError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None

    def _restore(self, file: Path, replace: bool, nothing_lost: bool) -> None:
        key_file = settings.KINGPOST_DATA_DIR / "secret_key"
        # Write the key to a draft file, which replaces the old key only after the database has committed.
        draft = key_file.with_name(".secret_key.restored")

        def keep_key(key: str) -> None:
            with archive.whole_file(draft) as output:
                output.write(key.encode())

        try:
            counts = restores.restore(file, keep_key, replace, nothing_lost)
            draft.replace(key_file)
        finally:
            draft.unlink(missing_ok=True)
        accounts, tables = (
            counted(counts["accounts.user"], "account"),
            counted(counts["games.table"], "table"),
        )
        self.stdout.write(f"Restored {accounts} and {tables}. The secret key is in {key_file}.")
        if os.environ.get("KINGPOST_SECRET_KEY", "").strip() not in ("", key_file.read_text()):
            self.stderr.write(
                "KINGPOST_SECRET_KEY differs from the backup's key. Set it to what that file holds, or "
                "everyone is logged out and the reply addresses and links in sent mail stop working."
            )
