"""Tables whose background work has failed, or is long overdue."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin.base import Listing
from games.models import Table
from games.operations import audits
from games.services.locked.change import changing
from games.work import due, due_work


class StuckTables(Listing):
    list_display = ("id", "slug", "status", "created_at", "fault")
    fields = (*list_display, "seated", "faults")
    ordering = ("-created_at",)
    actions = ("retry",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        long_ago = timezone.now() - due_work.PUT_OFF
        stuck = ~Q(fault="")
        for kind in due.KINDS:
            if kind.table_field:
                stuck |= Q(pk__in=kind.due(long_ago).values(kind.table_field))
        return Table.objects.filter(stuck)

    def seated(self, table: Table) -> str:
        return ", ".join(table.names)

    @admin.display(description="What a replay finds")
    def faults(self, table: Table) -> str:
        return "; ".join(audits.audit(table.pk).faults) or "Nothing"

    @admin.action(description="Repair from the log, and retry now")
    def retry(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table_id in list(tables.values_list("pk", flat=True)):
            found = audits.audit(table_id)
            if not found.repairable:
                self.message_user(request, f"{table_id} needs a backup: {found.faults[0]}.", "error")
                continue
            audits.repair(table_id)
            _make_due(table_id)
            self.message_user(request, f"{table_id} is being tried again.")


def _make_due(table_id: str) -> None:
    with changing(table_id) as change:
        change.table.rating_due_at = change.table.rating_due_at and change.now
        for seat in change.seats:
            seat.move_due_at = seat.move_due_at and change.now
            seat.clock_due_at = seat.clock_due_at and change.now
