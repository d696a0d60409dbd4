"""The page of a table that has not started, and the poll that keeps it fresh."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import guests
from accounts.models import User
from games.domain.refusals import InvitationTooLate, NotFound, Refusal
from games.models import Seat, Table
from games.models.redacted import AnySeat, RedactedSeat, redact
from games.models.tables import EXPIRED
from games.perspective import Perspective
from games.services.opening import lobby
from games.store import company, lookup, organisers
from games.web.common import catalogue, terms
from games.web.lobby import invitation
from games.web.lobby.invitation import GuestForm
from games.web.lobby.seat_form import FRIEND, SeatForm
from games.web.table import chat
from games.wording.nicknames import with_nicknames


@dataclass(frozen=True)
class Place:
    seat: AnySeat
    team: str
    # The form that changes the seat. Only the creator gets it, and only until a person takes the seat.
    form: SeatForm | None


def page(
    request: HttpRequest, table: Table, refused: SeatForm | None = None, newcomer: GuestForm | None = None
) -> HttpResponse:
    """A waiting or cancelled table. The caller has checked that the visitor may see it."""
    context = _context(request, table, refused) | {
        "art": catalogue.art(table.slug),
        "terms": terms.all_terms(table, organisers.hosting_of(table.id)),
        "preview": invitation.preview(redact(table)) if table.status == Table.Status.WAITING else None,
    }
    context |= {"chat": chat.latest(Perspective(table, request.user.pk)), "limits": chat.LIMITS}
    context["newcomer"] = newcomer or context["newcomer"]
    response = render(request, "lobby/waiting.html", context, status=400 if refused or newcomer else 200)
    add_never_cache_headers(response)
    return response


@require_safe
@never_cache
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    """The seats, or 204 if they have not changed, so that no needless swap disturbs the visitor."""
    try:
        table = lookup.visible_table(table_id, request.user.pk, request.GET.get("invite", ""))
    except InvitationTooLate:
        return HttpResponseClientRedirect(too_late_address(table_id, request.GET["invite"]))
    except NotFound:
        if request.user.is_authenticated:
            messages.warning(request, "You no longer have a seat at that table.")
        return HttpResponseClientRedirect(reverse("home"))
    if table.status != Table.Status.WAITING:
        return HttpResponseClientRedirect(address(request, table))
    if request.GET.get("shown") == _fingerprint(table):
        return HttpResponse(status=204)
    return render(request, "lobby/waiting_seats.html", _context(request, table))


def address(request: HttpRequest, table: Table) -> str:
    """The table's page, with the invitation code if the visitor came with it and has no seat."""
    invite = _invite_brought(request, table)
    return table.get_absolute_url() + (f"?invite={invite}" if invite else "")


def too_late_address(table_id: str, invite: str) -> str:
    """The invitation link, which says that the game has started."""
    return f"{reverse('table', args=[table_id])}?{urlencode({'invite': invite})}"


def welcomes_guest(request: HttpRequest, table: Table) -> bool:
    """Whether a visitor may take a seat without signing up. They need the invitation link."""
    if request.user.is_authenticated or table.rated or not _has_open_seat(table):
        return False
    return bool(_invite_brought(request, table)) and guests.sign_up_is_open(request)


def seat_form(
    table: Table, number: int, request: HttpRequest | None = None, known: Sequence[str] = ()
) -> SeatForm:
    data = request.POST if request else None
    known = [name for name in known if name not in table.names]
    return SeatForm(data, game=table.game, known=known, prefix=f"seat{number}", initial={"holder": FRIEND})


def _invite_brought(request: HttpRequest, table: Table) -> str:
    brought = request.POST.get("invite") or request.GET.get("invite", "")
    return (
        table.invite if lookup.invite_matches(table, brought) and not table.seat_of(request.user.pk) else ""
    )


def _fingerprint(table: Table) -> str:
    shown = (table.held, [(seat.status, seat.formal_name) for seat in table.all_seats])
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]


def _has_open_seat(table: Table) -> bool:
    return table.status == Table.Status.WAITING and any(s.status == Seat.Status.OPEN for s in table.all_seats)


def _why_not_joinable(request: HttpRequest, table: Table, seat: Seat | None) -> str:
    """Why a logged-in visitor cannot take the seat that is on offer, or ""."""
    offered = seat.status == Seat.Status.INVITED if seat else _has_open_seat(table)
    if offered and isinstance(request.user, User):
        try:
            lobby.require_joinable(table, request.user)
        except Refusal as refusal:
            return refusal.detail
    return ""


def _context(request: HttpRequest, table: Table, refused: SeatForm | None = None) -> dict[str, Any]:
    seen = Perspective(table, request.user.pk)
    redacted = redact(with_nicknames(table))
    waiting = table.status == Table.Status.WAITING
    is_creator = seen.seat is not None and seen.seat.user_id == table.creator_id
    known = company.recent_names(request.user) if is_creator and isinstance(request.user, User) else []
    return {
        "table": redacted,
        "waiting": waiting,
        "my_seat": redacted.seat_of(request.user.pk),
        "my_entropy": seen.entropy,
        "is_creator": is_creator,
        "host": redacted.seat_of(table.creator_id),
        "places": [
            _place(table, seat, waiting and is_creator, refused, known) for seat in redacted.all_seats
        ],
        "has_open_seat": _has_open_seat(table),
        "why_not": _why_not_joinable(request, table, seen.seat),
        "welcomes_guest": welcomes_guest(request, table),
        "newcomer": GuestForm(),
        "sides": invitation.sides_to_pick_from(redacted),
        "expired": table.ending == EXPIRED,
        "seed_hash": seen.seed_hash,
        "longest_entropy": lobby.LONGEST_ENTROPY,
        "missing": sum(seat.status != Seat.Status.TAKEN for seat in table.all_seats),
        "link": seen.invite and f"{table.url}?invite={seen.invite}",
        "invite": _invite_brought(request, table),
        "here": address(request, table),
        "shown": _fingerprint(table),
    }


def _place(
    table: Table, seat: RedactedSeat, may_change: bool, refused: SeatForm | None, known: Sequence[str]
) -> Place:
    form = None
    if may_change and (seat.bot or seat.status != Seat.Status.TAKEN):
        form = seat_form(table, seat.number, known=known)
        if refused and refused.prefix == form.prefix:
            form = refused
    return Place(seat, catalogue.team_of(table.game, table.players, seat.number), form)
