"""`kingpost verify`: replays tables and compares them with what is stored."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.domain.refusals import NotFound
from games.models import Table
from games.operations import audits
from games.store import lookup
from rules_engine.phrases import counted


class Command(BaseCommand):
    help = "Replays every table from its seed and log, and names what differs. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("tables", metavar="TABLE", nargs="*", help="only the tables with these ids")
        parser.add_argument("--repair", action="store_true", help="rewrite whatever the log can rebuild")

    def handle(self, *args: Any, tables: list[str], repair: bool, **options: Any) -> None:
        checked = faulty = 0
        self.unreplayed: Counter[str] = Counter()
        for table_id in [*map(_existing, tables)] or _every_id():
            checked += 1
            faulty += not self._verify(table_id, repair)
        for slug, count in self.unreplayed.items():
            self.stdout.write(f"{slug} is not installed, so {counted(count, 'table')} could not be replayed.")
        checked -= self.unreplayed.total()
        if faulty:
            raise CommandError(f"Faults remain in {faulty} of {counted(checked, 'table')}.")
        self.stdout.write(f"Checked {counted(checked, 'table')}: all is as the logs say.")

    def _verify(self, table_id: str, repair: bool) -> bool:
        found = audits.audit(table_id)
        if found.missing_game:
            self.unreplayed[found.missing_game] += 1
        for fault in found.faults:
            self.stdout.write(f"{table_id}: {fault}")
        if not found.faults:
            return True
        if found.repairable and repair:
            audits.repair(table_id)
            sound = not audits.audit(table_id).faults
            self.stdout.write(f"{table_id}: {'repaired' if sound else 'the repair left faults'}")
            return sound
        advice = "--repair can mend this" if found.repairable else "only a backup can mend this"
        self.stdout.write(f"{table_id}: {advice}")
        return False


def _existing(table_id: str) -> str:
    try:
        return Table.objects.values_list("pk", flat=True).get(pk=lookup.checked_id(table_id))
    except (NotFound, Table.DoesNotExist):
        raise CommandError(f"There is no table {table_id!a}.") from None


def _every_id() -> Iterator[str]:
    """Yields every table's id, fetched in batches so that no cursor stays open during a repair."""
    ids, after = Table.objects.order_by("pk").values_list("pk", flat=True), ""
    while page := list(ids.filter(pk__gt=after)[:1000]):
        yield from page
        after = page[-1]
