"""Voiding any table, and the list of all rulings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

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

    def get_urls(self) -> list[URLPattern]:
        return [path("void/", self.admin_site.admin_view(self.void), name="void_table"), *super().get_urls()]

    def void(self, request: HttpRequest) -> HttpResponse:
        refusal = ""
        if request.method == "POST" and isinstance(request.user, User):
            table_id = lookup.id_in(request.POST.get("table", ""))
            try:
                table = disputes.void(table_id, request.user, request.POST.get("reason", ""))
            except Refusal as refused:
                refusal = refused.detail
            else:
                self.message_user(
                    request,
                    f"{table.id} is void." if table.voided_at else f"{table.id} was already cancelled.",
                )
                return redirect("admin:games_ruling_changelist")
        context = self.admin_site.each_context(request) | {"title": "Void a table", "refusal": refusal}
        return render(request, "admin/void_table.html", context, status=400 if refusal else 200)
