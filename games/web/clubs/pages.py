"""The list of clubs, a club's front page, its announcements and its leaderboards."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from games.domain.refusals import Refusal
from games.models import Table
from games.services.competitions import announcements, clubs, ladders
from games.services.people import blocks
from games.store import clubs as stored
from games.store import leaderboards
from games.web.clubs.access import Visit, club_view
from games.web.clubs.forms import AnnouncementForm, ClubForm
from games.web.common import table_lists
from games.web.common.refusals import show_on

PAGE_SIZE = 20
LATEST_ANNOUNCEMENTS = 2
LATEST_TABLES = 5
page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@page_with_form
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not isinstance(request.user, User):
            return redirect_to_login(request.path)
        try:
            return redirect(clubs.create(request.user, **form.cleaned_data))
        except Refusal as refusal:
            show_on(form, refusal)
    mine = list(stored.of(request.user.pk))
    others = stored.public().exclude(pk__in=[club.pk for club in mine])
    context = {
        "form": form,
        "mine": mine,
        "page": Paginator(others, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "clubs/index.html", context, status=400 if form.is_bound else 200)


@require_safe
@club_view
def home(visit: Visit) -> HttpResponse:
    club = visit.club
    rungs = list(ladders.rungs(club))
    shown = [(game, [rung for rung in rungs if rung.slug == game.slug]) for game in ladders.games()]
    return visit.page(
        "home",
        size=stored.members(club).count(),
        link=stored.invite_url(club) if visit.organiser else "",
        announcements=stored.announcements(club)[:LATEST_ANNOUNCEMENTS],
        to_join=_rows(visit, Table.Status.WAITING),
        to_watch=_rows(visit, Table.Status.PLAYING),
        ladders=sorted(shown, key=lambda ladder: -len(ladder[1])),
    )


def _rows(visit: Visit, status: str) -> list[table_lists.Row]:
    if visit.member is None:
        return []
    tables = blocks.without_blocked(stored.tables(visit.club, status), visit.user.pk)
    return table_lists.rows(list(tables.values_list("id", flat=True)[:LATEST_TABLES]), visit.user.pk)


@require_safe
@club_view
def tables(visit: Visit) -> HttpResponse:
    stored.require_member(visit.club, visit.request.user.pk)
    asked = visit.request.GET.get("status", "")
    status = asked if asked in (Table.Status.PLAYING, Table.Status.FINISHED) else Table.Status.WAITING
    listed = blocks.without_blocked(stored.tables(visit.club, status), visit.user.pk)
    page = table_lists.paged(listed, visit.request.GET.get("page"), visit.user.pk)
    return visit.page("tables", shown=status, page=page)


@page_with_form
@club_view
def news(visit: Visit) -> HttpResponse:
    request, club = visit.request, visit.club
    if (number := request.POST.get("take_down", "")[:18]).isdecimal():
        visit.attempt(lambda: announcements.take_down(club.id, visit.user, int(number)), "It is taken down.")
        return redirect(request.path)
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            announcements.announce(club.id, visit.user, form.cleaned_data["text"])
        except Refusal as refusal:
            show_on(form, refusal)
        else:
            messages.success(request, "It is posted, and on its way to the members.")
            return redirect(request.path)
    page = Paginator(stored.announcements(club), PAGE_SIZE).get_page(request.GET.get("page"))
    return visit.page("news", 400 if form.is_bound else 200, form=form, page=page)


@require_safe
@club_view
def leaders(visit: Visit, slug: str = "") -> HttpResponse:
    games = leaderboards.rated_games()
    game = leaderboards.rated_game(slug or games[0].slug)
    people = stored.people(visit.club)
    ranked = leaderboards.leaderboard(game, among=people)
    return visit.page(
        "leaders", games=games, game=game, leaders=ranked, among=people.values_list("pk", flat=True)
    )
