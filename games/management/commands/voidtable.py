"""`kingpost voidtable TABLE REASON`: makes a table count for nothing."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.domain.refusals import NotFound, Refusal
from games.services.competitions import disputes
from games.store import lookup


class Command(BaseCommand):
    help = "Voids a table: a running game ends, and any rating change is taken back."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("table", metavar="TABLE", help="its id, or the address of its page")
        parser.add_argument("reason", metavar="REASON", help="shown in the table's history")

    def handle(self, *args: Any, table: str, reason: str, **options: Any) -> None:
        table_id = lookup.id_in(table)
        try:
            voided = disputes.void(table_id, None, reason)
        except NotFound:
            raise CommandError(f"There is no table {table_id!a}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        self.stdout.write(
            f"{voided.url} is void." if voided.voided_at else f"{voided.url} was already cancelled."
        )
