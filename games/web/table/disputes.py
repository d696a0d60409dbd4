"""Pausing a table by agreement, and the page on which its organisers make rulings."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.domain import pauses as limits
from games.domain.refusals import Invalid, NotFound, Refusal
from games.models import Table
from games.models.rulings import LONGEST_REASON, Ruling
from games.perspective import Perspective
from games.services.competitions import disputes
from games.services.locked import pausing, turns
from games.services.playing import pauses
from games.store import clubs, organisers
from games.store.organisers import Hosting
from games.web.table import access, seats

NAMED = ("by__username", "outgoing__username", "incoming__username")
page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@dataclass(frozen=True)
class Standing:
    """What a table's page shows of its pause and its organisers."""

    paused_until: datetime | None
    may_ask: bool
    may_end: bool
    # Only the players see these.
    offer: limits.Offer | None
    asker: str
    undecided: list[str]
    agreed: bool
    hosting: Hosting | None
    may_rule: bool


def standing(seen: Perspective, viewer_id: int | None) -> Standing:
    table, now = seen.table, timezone.now()
    can_pause = seats.is_playing(seen) and turns.running_clock(table) is not None
    offer = limits.open_offer(table.pause_offer, now) if can_pause else None
    hosting = organisers.hosting_of(table.id)
    undecided = [s.name for s in pauses.deciding(table) if s.number not in offer.agreed] if offer else []
    return Standing(
        paused_until=table.paused_until if table.is_paused(now) else None,
        may_ask=can_pause and not offer and not table.is_paused(now),
        may_end=can_pause and not table.paused_by_organiser and pausing.can_end(table, now),
        offer=offer,
        asker=table.names[offer.agreed[0]] if offer else "",
        undecided=undecided,
        # If the last undecided player has left, any of the rest can agree once more to begin the pause.
        agreed=offer is not None and seen.number in offer.agreed and bool(undecided),
        hosting=hosting,
        may_rule=hosting is not None and organisers.organises(viewer_id, table.id),
    )


@page_with_form
@access.table_view
def pause(request: HttpRequest, table_id: str) -> HttpResponse:
    user, form, refusal = access.player(request), request.POST, ""
    seen = access.perspective(request, table_id)
    try:
        if "end" in form:
            pauses.end(table_id, user)
        elif request.method == "POST":
            pauses.agree(table_id, user, _number(form, "days"), form.get("reason", ""))
    except Refusal as refused:
        refusal = refused.detail
    # A refused request for a pause is shown on its own form. Other answers are shown at the table.
    shows_form = request.method != "POST" or (refusal and "reason" in form)
    if not (shows_form and standing(seen, user.pk).may_ask):
        if refusal:
            messages.error(request, refusal)
        return redirect(seen.table)
    context = {
        "table": seen.redacted_table,
        "days": range(1, pauses.days_left(seen.table) + 1),
        "longest_reason": LONGEST_REASON,
        "refusal": refusal,
        "typed": form,
    }
    return render(request, "table/pause.html", context, status=400 if refusal else 200)


@page_with_form
@access.table_view
def rulings(request: HttpRequest, table_id: str) -> HttpResponse:
    user, refusal = access.player(request), ""
    table = disputes.require_organiser(table_id, user)
    if request.method == "POST":
        try:
            _rule(table_id, user, request.POST)
        except NotFound:
            raise
        except Refusal as refused:
            refusal = refused.detail
        else:
            messages.success(request, "It is done, and the table's history gives your reason.")
            return redirect(request.path)
    now, hosting = timezone.now(), organisers.hosting_of(table_id)
    assert hosting
    context = {
        "table": Perspective(table, user.pk).redacted_table,
        "hosting": hosting,
        "playing": table.status == Table.Status.PLAYING,
        "has_clock": turns.running_clock(table) is not None,
        "is_paused": table.is_paused(now),
        "may_resume": pausing.can_end(table, now),
        "days": range(1, limits.LONGEST_DAYS + 1),
        "members": clubs.people(hosting.club).values_list("username", flat=True) if hosting.club else (),
        "rulings": table.rulings.order_by("-pk").values("kind", "reason", "created_at", *NAMED),
        "longest_reason": LONGEST_REASON,
        "refusal": refusal,
        "typed": request.POST,
    }
    return render(request, "table/rulings.html", context, status=400 if refusal else 200)


def _rule(table_id: str, user: User, form: QueryDict) -> None:
    kind, reason = form.get("kind", ""), form.get("reason", "")
    disputes.require_organiser(table_id, user, kind)
    match kind:
        case Ruling.Kind.PAUSE:
            disputes.pause(table_id, user, reason, _number(form, "days"))
        case Ruling.Kind.RESUME:
            disputes.resume(table_id, user, reason)
        case Ruling.Kind.TIME:
            disputes.give_time(table_id, user, reason, _number(form, "seat"), _number(form, "hours"))
        case Ruling.Kind.SUBSTITUTE:
            incoming = disputes.named_substitute(form.get("username", ""))
            disputes.substitute(table_id, user, reason, _number(form, "seat"), incoming)
        case Ruling.Kind.VOID:
            disputes.void(table_id, user, reason)
        case _:
            raise Invalid("kind", "Choose what to do.")


def _number(form: QueryDict, field: str) -> int:
    try:
        return int(form.get(field, ""))
    except ValueError:
        raise Invalid(field, f"Choose the {field} from the list.") from None
