"""Voiding any table, and the list of all rulings."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from games.admin.base import Listing
from games.domain.refusals import Refusal
from games.services.competitions import disputes
from games.store import lookup


class Rulings(Listing):
    list_display = ("created_at", "kind", "table", "by", "reason")
    list_filter = ("kind",)
    list_select_related = ("table", "by")
    ordering = ("-pk",)
    change_list_template = "admin/rulings.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """The only ruling that an operator adds is to void a table."""
        refusal = ""
        if request.method == "POST" and isinstance(request.user, User):
            table_id = lookup.id_in(request.POST.get("table", ""))
            try:
                table = disputes.void(table_id, request.user, request.POST.get("reason", ""))
            except Refusal as refused:
                refusal = refused.detail
            else:
                self.message_user(
                    request, f"{table.id} {'is void' if table.voided_at else 'was already cancelled'}."
                )
                return redirect("admin:games_ruling_changelist")
        context = self.admin_site.each_context(request) | {"title": "Void a table", "refusal": refusal}
        return render(request, "admin/void_table.html", context, status=400 if refusal else 200)
