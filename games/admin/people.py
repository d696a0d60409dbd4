"""Accounts, and the reports about them."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join

from accounts.models import User
from games.admin.base import Listing
from games.models import Table
from games.models.reports import Report
from games.services import departures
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
    search_fields = ("username", "email")
    ordering = ("-pk",)
    # Not the address or password: with either, an operator could log in as the player and see their hand.
    editable = ("is_active",)
    actions = ("delete_accounts",)

    @admin.action(description="Delete these accounts")
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if users.filter(is_staff=True).exists():
            self.message_user(request, "An operator's account cannot be deleted from here.", "error")
            return None
        if "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {"title": "Delete accounts?", "users": users}
            return render(request, "admin/delete_accounts.html", context)
        # Bot accounts first, as each goes with its owner.
        chosen = sorted(users, key=lambda user: user.owner_id is None)
        for user in chosen:
            departures.delete_account(user)
        self.message_user(request, f"Deleted {counted(len(chosen), 'account')}.")
        return None


class Reports(Listing):
    list_display = ("created_at", "by", "about", "reason", "handled")
    fields = (*list_display, "chat")
    list_filter = ("handled",)
    list_select_related = ("by", "about")
    search_fields = ("about__username", "by__username")
    ordering = ("handled", "-pk")
    editable = ("handled",)
    actions = ("mark_handled",)

    @admin.display(description="What they wrote at the table")
    def chat(self, report: Report) -> str:
        if report.table is None or report.about is None:
            return "-"
        if report.table.status != Table.Status.FINISHED:
            return "Shown once the game is over, as chat may name cards."
        lines = report.table.chat.filter(author=report.about).order_by("number")
        return format_html_join("", "<p><bdi>{}</bdi></p>", lines.values_list("text"))

    @admin.action(description="Mark as handled")
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Marked {counted(reports.update(handled=True), 'report')}.")
