"""What people do to a tournament from its pages."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games.domain.refusals import Forbidden, NotFound, Refusal
from games.models.clubs import Club
from games.models.tournaments import Tournament
from games.services.competitions.tournaments import change, creating, entries, rulings, starting, substitutes
from games.store.tournament_overview import Overview
from games.store.tournaments import present
from games.web.common.refusals import show_on
from games.web.people.access import me
from games.web.tournaments import pages
from games.web.tournaments.forms import (
    DecisionForm,
    EntryForm,
    ReasonForm,
    SubstituteForm,
    TournamentForm,
    WithdrawForm,
)
from rules_engine import registry

form_page = require_http_methods(["GET", "HEAD", "POST"])
ASKED = "The change is made as soon as the substitute has agreed."
TOOK_THE_PLACE = (
    "You have the place, and its games to come. An organiser may see no hidden card, "
    "so games that have begun stay with their player."
)


def _done(form: forms.BaseForm, act: Callable[..., Tournament]) -> Tournament | None:
    """Calls `act` with a valid form's values. None if the form now says what is wrong."""
    try:
        return act(**form.cleaned_data) if form.is_valid() else None
    except NotFound:
        raise
    except Refusal as refusal:
        show_on(form, refusal)
        return None


@form_page
@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    user = me(request)
    if user.is_guest:
        raise Forbidden("Sign up to organise a tournament.")
    offered = sorted(filter(creating.seats_for, registry.games()), key=lambda game: game.match is None)
    game = next((game for game in offered if game.slug == request.GET.get("game")), offered[0])
    clubs = list(Club.objects.filter(memberships__user=user, memberships__organiser=True).order_by("name"))
    club = next((club for club in clubs if club.pk == request.GET.get("club")), None)
    if request.GET.get("club") and club is None:
        raise Forbidden("Only a club's organisers can make its tournaments.")
    name = f"{timezone.localdate():%B} {game.match.round_game.title if game.match else game.title}"
    data = request.POST if request.method == "POST" else None
    form = TournamentForm(data, game, user.time_zone, initial={"name": name})
    if made := _done(form, lambda **_: creating.create(user, form.plan(club.pk if club else None))):
        return redirect(made)
    context = {"form": form, "games": offered, "game": game, "club": club, "clubs": clubs}
    return render(request, "tournaments/new.html", context, status=400 if form.is_bound else 200)


@require_POST
@login_required
def enter(request: HttpRequest, tournament_id: str) -> HttpResponse:
    form = EntryForm(request.POST)
    if tournament := _done(form, lambda partner: entries.enter(tournament_id, me(request), partner)):
        return redirect(tournament)
    overview = pages.look(request, tournament_id)
    if overview.tournament.status == Tournament.Status.OPEN and not form.non_field_errors():
        return pages.show_standings(request, overview, form)
    for reason in form.non_field_errors():
        messages.error(request, str(reason))
    return redirect(overview.tournament)


@require_POST
@login_required
def leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    # A button on a page from before the start must not resign games that have begun since.
    unstarted = request.POST.get("status") == Tournament.Status.OPEN
    return redirect(entries.leave(tournament_id, me(request), only_if_open=unstarted))


@require_POST
@login_required
def accept(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return redirect(substitutes.accept(tournament_id, me(request)))


@require_POST
@login_required
def start(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return redirect(starting.start(tournament_id, me(request)))


def _organised(request: HttpRequest, tournament_id: str) -> Overview:
    overview = pages.look(request, tournament_id)
    change.require_organiser(me(request), overview.tournament)
    return overview


@form_page
@never_cache
@login_required
def organise(request: HttpRequest, tournament_id: str) -> HttpResponse:
    overview, user = _organised(request, tournament_id), me(request)
    sent = {request.POST.get("act"): request.POST}
    places = [player for people in overview.entrants for player in people]
    withdraw = WithdrawForm(sent.get("withdraw"), prefix="withdraw", players=present(overview.players))
    substitute = SubstituteForm(sent.get("substitute"), prefix="substitute", players=places)
    cancel = ReasonForm(sent.get("cancel"), prefix="cancel")
    if _done(
        substitute,
        lambda **v: substitutes.ask(tournament_id, user, v["player"], v["substitute"], v["reason"]),
    ):
        is_me = User.objects.named(substitute.cleaned_data["substitute"].removeprefix("@")) == user
        messages.success(request, TOOK_THE_PLACE if is_me else ASKED)
        return redirect("tournament_organise", tournament_id)
    withdrew = _done(withdraw, lambda player, reason: rulings.withdraw(tournament_id, user, player, reason))
    if withdrew or _done(cancel, lambda reason: rulings.cancel(tournament_id, user, reason)):
        return redirect("tournament_log", tournament_id)
    return pages.show(
        request,
        overview,
        "organise",
        400 if request.method == "POST" else 200,
        withdraw=withdraw,
        substitute=substitute,
        cancel=cancel,
        form=next((form for form in (withdraw, substitute, cancel) if form.is_bound), None),
        asked=overview.substitutes_asked,
    )


@form_page
@never_cache
@login_required
def decide(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    overview = _organised(request, tournament_id)
    game = overview.shown(overview.fixture(number))
    form = DecisionForm(request.POST if request.method == "POST" else None, game=game)
    if _done(form, lambda result, reason: rulings.decide(tournament_id, me(request), number, result, reason)):
        return redirect("tournament_log", tournament_id)
    why_final = rulings.why_final(overview, overview.fixture(number))
    return pages.show(
        request, overview, "fixture", 400 if form.is_bound else 200, game=game, form=form, why_final=why_final
    )
