"""What a player does from a table's page: move now or ahead, hurry or help another, resign, play again."""

from collections.abc import Callable
from datetime import datetime
from itertools import takewhile

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games.domain.refusals import Invalid, NotFound, Refusal
from games.models import Table
from games.perspective import Perspective
from games.services.opening import rematches
from games.services.playing import calling_off, hints, play, queues, slow_players
from games.store import lookup
from games.web.forms.repeats import recognises_repeats
from games.web.table import access, display, rounds, seats

# A move that ends with this marker is completed by the values of the form's checked `part` inputs.
UNFINISHED = "…"


@recognises_repeats
@require_POST
@access.table_view
def move(request: HttpRequest, table_id: str) -> HttpResponse:
    prompt = request.POST.get("prompt", "")
    return _act(
        request,
        table_id,
        lambda user: play.make_move(table_id, user, rounds.in_full(request, _chosen(request.POST)), prompt),
        is_move=True,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@access.table_view
def resign(request: HttpRequest, table_id: str) -> HttpResponse:
    if request.method == "POST":
        return _act(request, table_id, lambda user: play.resign(table_id, user))
    access.player(request)
    seen = access.perspective(request, table_id)
    if seen.seat is None or not seats.is_playing(seen):
        return redirect(seen.table)
    context = {
        "table": seen.redacted_table,
        "may_call_off": calling_off.may_call_off(seen.seat),
        "calls_in_a_week": calling_off.FREE_IN_A_WEEK,
    }
    if not calling_off.has_moved(seen.seat):
        context["calls_left"] = calling_off.left_this_week(seen.seat, timezone.now())
    return render(request, "table/resign.html", context)


@require_POST
@access.table_view
def call_off(request: HttpRequest, table_id: str) -> HttpResponse:
    return _act(request, table_id, lambda user: calling_off.call_off(table_id, user))


@require_POST
@access.table_view
def take_back(request: HttpRequest, table_id: str) -> HttpResponse:
    return _act(request, table_id, lambda user: play.take_seat_back(table_id, user))


@require_POST
@access.table_view
def queue(request: HttpRequest, table_id: str) -> HttpResponse:
    # Stop at the first empty select. The page hides the ones after it, but still submits them.
    moves = [] if "clear" in request.POST else list(takewhile(bool, request.POST.getlist("queued")))
    prompt = request.POST.get("prompt", "")
    moves, number = [rounds.in_full(request, move) for move in moves], rounds.acted_in(request)
    return _act(request, table_id, lambda user: queues.set_queue(table_id, user, moves, prompt, number))


@require_POST
@access.table_view
def only_move(request: HttpRequest, table_id: str) -> HttpResponse:
    wanted = request.POST.get("wanted") == "yes"
    return _act(request, table_id, lambda user: queues.set_play_only_move(table_id, user, wanted))


@require_POST
@access.table_view
def auto_next(request: HttpRequest, table_id: str) -> HttpResponse:
    def save(user: User) -> None:
        user.auto_next_table = request.POST.get("wanted") == "yes"
        user.save(update_fields=["auto_next_table"])

    return _act(request, table_id, save)


@require_POST
@access.table_view
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    return _act(request, table_id, lambda user: hints.ask(table_id, user, rounds.acted_in(request)))


@require_POST
@access.table_view
def courtesy(request: HttpRequest, table_id: str) -> HttpResponse:
    return _act(request, table_id, lambda user: _extend_courtesy(table_id, user, request.POST))


@require_POST
@access.table_view
def rematch(request: HttpRequest, table_id: str) -> HttpResponse:
    return redirect(rematches.rematch(table_id, access.player(request)))


def _extend_courtesy(table_id: str, user: User, form: QueryDict) -> None:
    try:
        number = int(form.get("seat", ""))
    except ValueError:
        raise Invalid("seat", "Choose another player's seat.") from None
    match form.get("kind"):
        case "nudge":
            slow_players.poke(table_id, user, number)
        case "time":
            slow_players.give_time(table_id, user, number, _deadline_seen(form))
        case "bot":
            slow_players.hand_to_bot(table_id, user, number)
        case _:
            raise Invalid("kind", "Choose a nudge, more time or a stand-in.")


def _deadline_seen(form: QueryDict) -> datetime:
    """The seat's deadline as the page showed it. Sending it makes a double click give time only once."""
    try:
        deadline = datetime.fromisoformat(form.get("deadline", ""))
    except ValueError:
        deadline = None
    if deadline is None or timezone.is_naive(deadline):
        raise Invalid("deadline", "That is not the seat's deadline. Try again.")
    return deadline


def _chosen(form: QueryDict) -> str:
    text = form.get("move", "").strip()
    if text.endswith(UNFINISHED):
        text = " ".join([text.removesuffix(UNFINISHED).strip(), *form.getlist("part")])
    if not text:
        raise Invalid("move", "Choose a move first, then confirm it.")
    return text


def _act(
    request: HttpRequest, table_id: str, action: Callable[[User], object], is_move: bool = False
) -> HttpResponse:
    """Answers with the table as it now is, and the reason if the action was refused."""
    reason, result = "", None
    try:
        result = action(access.player(request))
    except NotFound:
        raise
    except Refusal as refusal:
        reason = refusal.detail
    # A move hands back the table that it wrote, which saves reading it again.
    written = result if is_move and isinstance(result, Table) else None
    seen = access.perspective(request, table_id, written)
    if access.from_script(request) and seen.table.started_at:
        return display.fragment(request, seen, reason)
    if reason:
        messages.error(request, reason)
    elif is_move and _moves_on(access.player(request), seen):
        return access.go_to(request, reverse("next_table"))
    return access.go_to(request, rounds.address(request, seen))


def _moves_on(user: User, seen: Perspective) -> bool:
    """Whether the next table follows this move. With JavaScript, next.js decides it instead."""
    turn_is_over = seats.is_playing(seen) and not seen.my_turn
    return user.auto_next_table and turn_is_over and lookup.seats_awaiting(user.pk).exists()
