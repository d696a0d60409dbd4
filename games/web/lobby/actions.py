"""What people do at a table that has not started: join, leave, cancel, change a seat, add entropy."""

import re
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import User
from games.domain.refusals import Invalid, InvitationTooLate, NotFound, Refusal
from games.models import Seat, Table
from games.services.opening import lobby
from games.store import company, lookup
from games.web.lobby import waiting
from games.web.lobby.invitation import GuestForm

View = Callable[..., HttpResponse]


def table_action(act: View) -> View:
    """Finds the table and the person, and turns a refusal into a message on the table's page."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, table_id: str, **arguments: int) -> HttpResponse:
        try:
            table = lookup.visible_table(table_id, request.user.pk, request.POST.get("invite", ""))
        except InvitationTooLate:
            return redirect(waiting.too_late_address(table_id, request.POST["invite"]))
        except NotFound:
            return _out_of_sight(request, table_id)
        if "as_guest" in request.POST and waiting.welcomes_guest(request, table):
            newcomer = GuestForm(request.POST)
            _admit(request, newcomer)
            if newcomer.errors:
                return waiting.page(request, table, newcomer=newcomer)
        if not isinstance(request.user, User):
            return redirect_to_login(waiting.address(request, table))
        try:
            return act(request, table, request.user, **arguments)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect(waiting.address(request, table))

    return view


def _admit(request: HttpRequest, newcomer: GuestForm) -> None:
    try:
        if newcomer.is_valid():
            guests.admit(request, newcomer.cleaned_data["guest_name"])
    except guests.NoGuests as reason:
        messages.warning(request, str(reason))
    except ValidationError as taken_meanwhile:
        newcomer.add_error("guest_name", taken_meanwhile)


def _out_of_sight(request: HttpRequest, table_id: str) -> HttpResponse:
    """Responds to an action at a table that the visitor cannot see, usually sent from a stale page.

    The response does not reveal whether the table exists.
    """
    if not request.user.is_authenticated:
        return redirect_to_login(Table(id=lookup.checked_id(table_id)).get_absolute_url())
    messages.warning(request, "You have no seat at that table, and it has none to offer you.")
    return redirect("home")


@table_action
def join(request: HttpRequest, table: Table, user: User) -> HttpResponse:
    picked = request.POST.get("seat", "")
    if not re.fullmatch(r"[0-9]{0,2}", picked):
        raise Invalid("seat", "This table has no such seat.")
    number = int(picked) if picked else None
    return redirect(lobby.join(table.id, user, request.POST.get("invite", ""), _entropy(request), number))


@table_action
def add_entropy(request: HttpRequest, table: Table, user: User) -> HttpResponse:
    lobby.add_entropy(table.id, user, _entropy(request))
    messages.success(request, "Your entropy is saved." if _entropy(request) else "You are adding no entropy.")
    return redirect(table)


@table_action
def release(request: HttpRequest, table: Table, user: User) -> HttpResponse:
    return redirect(lobby.release(table.id, user, _entropy(request)))


def _entropy(request: HttpRequest) -> str:
    return request.POST.get("entropy", "")


@table_action
def leave(request: HttpRequest, table: Table, user: User) -> HttpResponse:
    seat = table.seat_of(user.pk)
    lobby.leave(table.id, user)
    invited = seat is not None and seat.status == Seat.Status.INVITED
    messages.success(request, "You declined the invitation." if invited else "You left the table.")
    return redirect("home")


@table_action
def cancel(request: HttpRequest, table: Table, user: User) -> HttpResponse:
    return redirect(lobby.cancel(table.id, user))


@table_action
def fill_seat(request: HttpRequest, table: Table, user: User, number: int) -> HttpResponse:
    form = waiting.seat_form(table, number, request, company.recent_names(user))
    if form.is_valid():
        try:
            seen_there = request.POST.get("seen_there", "")
            return redirect(lobby.fill_seat(table.id, user, number, form.plan(), seen_there))
        except Invalid as refusal:
            if refusal.field != "seats":
                raise
            form.refuse(refusal.detail)
    if table.status != Table.Status.WAITING:
        return redirect(table)
    return waiting.page(request, table, refused=form)
