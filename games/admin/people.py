"""Accounts, and the reports about them."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join

from accounts.models import User
from games.admin.base import Listing
from games.models import Table
from games.models.reports import Report
from games.services.people import deletion, suspensions
from rules_engine.phrases import counted


class Users(Listing):
    list_display = (
        "username",
        "email",
        "date_joined",
        "last_login",
        "is_active",
        "is_staff",
        "is_guest",
        "owner",
    )
    list_filter = ("is_active", "is_staff", "is_guest")
    list_select_related = ("owner",)
    search_fields = ("username", "plain_name", "email")
    ordering = ("-pk",)
    # The email address and password are not editable: with either, an operator could log in as the player and
    # see their hand.
    editable = ("is_active",)
    actions = ("delete_accounts",)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        """An operator cannot be suspended from here, or a site could be left with none."""
        is_operator = obj is not None and obj.is_staff and obj.is_active
        return self.get_fields(request, obj) if is_operator else super().get_readonly_fields(request, obj)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        response = super().change_view(request, object_id, *args, **options)
        # This runs after the form's transaction, which locks the account. To avoid deadlocks, tables must
        # always be locked before accounts.
        user = self.get_object(request, object_id) if request.method == "POST" else None
        if user and not user.is_active:
            suspensions.clear_tables(user)
        return response

    @admin.action(description="Delete these accounts")
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if users.filter(is_staff=True).exists():
            self.message_user(request, "An operator's account cannot be deleted from here.", "error")
            return None
        if "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {"title": "Delete accounts?", "users": users}
            return render(request, "admin/delete_accounts.html", context)
        # Delete bot accounts first, because deleting an owner also deletes their bots.
        chosen = sorted(users, key=lambda user: user.owner_id is None)
        for user in chosen:
            deletion.delete_account(user)
        self.message_user(request, f"Deleted {counted(len(chosen), 'account')}.")
        return None


class Reports(Listing):
    list_display = ("created_at", "by", "about", "where", "reason", "handled")
    fields = (*list_display, "chat")
    list_filter = ("handled",)
    list_select_related = ("by", "about", "table")
    search_fields = ("about__username", "by__username")
    ordering = ("handled", "-pk")
    editable = ("handled",)
    actions = ("mark_handled",)

    @admin.display(description="Table")
    def where(self, report: Report) -> str:
        table = report.table
        return f"{table.game.title}, {table.status}, {table.id}" if table else "-"

    @admin.display(description="What they wrote at the table")
    def chat(self, report: Report) -> str:
        table = report.table
        if table is None:
            return "-"
        if table.game.secrets and table.status == Table.Status.PLAYING:
            return "Shown once the game is over, as chat may name cards."
        theirs = Q(author=report.about) if report.about else Q(seat=report.seat, author=None)
        lines = table.chat.filter(theirs).order_by("number")
        return format_html_join("", "<p><bdi>{}</bdi></p>", lines.values_list("text"))

    @admin.action(description="Mark as handled")
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Marked {counted(reports.update(handled=True), 'report')}.")
