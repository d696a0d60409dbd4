"""The pages that show tournaments."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.domain.refusals import Refusal
from games.models.tournaments import Fixture, Player, Tournament
from games.services.competitions.tournaments import entries, starting
from games.store import lookup, tournament_csv, tournaments
from games.store.tournament_overview import Overview, ShownFixture
from games.web.tournaments import crosstable as crosstables
from games.web.tournaments import terms
from games.web.tournaments.forms import EntryForm
from games.wording import tournaments as words

PAGE = 30
NEXT_GAMES_SHOWN = 2


def viewer(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def look(request: HttpRequest, tournament_id: str) -> Overview:
    return Overview(tournaments.visible(tournament_id, request.user.pk))


def show(request: HttpRequest, overview: Overview, tab: str, status: int = 200, **more: Any) -> HttpResponse:
    tournament = overview.tournament
    context = {
        "tournament": tournament,
        "has_pairs": overview.has_pairs,
        "summary": terms.summary(tournament),
        "status": words.STATUSES[tournament.status],
        "organises": tournaments.organises(viewer(request), tournament),
        "tab": tab,
    }
    return render(request, f"tournaments/{tab}.html", context | more, status=status)


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    listed = tournaments.visible_to(user_id).exclude(status=Tournament.Status.CANCELLED)
    going = listed.filter(status__in=tournaments.UNFINISHED)
    mine = list(tournaments.counted(going.filter(tournaments.involving(user_id)))) if user_id else []
    others = tournaments.counted(listed.exclude(pk__in=[tournament.pk for tournament in mine]))
    page = Paginator(tournaments.open_first(others), PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/index.html", {"mine": mine, "page": page})


@require_safe
@never_cache
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return show_standings(request, look(request, tournament_id))


def show_standings(request: HttpRequest, overview: Overview, form: EntryForm | None = None) -> HttpResponse:
    tournament, user = overview.tournament, viewer(request)
    player = overview.player_of(request.user.pk)
    tie_breaks = [words.TIE_BREAKS[kind] for kind in tournament.tie_breaks]
    context: dict[str, Any] = {
        "me": player,
        "terms": terms.all_terms(tournament),
        "tie_breaks": tie_breaks,
        "lines": [
            (row, player in row.players, list(zip(tie_breaks, row.standing.tie_breaks, strict=True)))
            for row in overview.rows
        ],
    }
    if tournament.status == Tournament.Status.OPEN:
        context |= _entering(overview, user, player, form)
    elif tournament.started_at:
        context |= _playing(overview, user, player)
    return show(request, overview, "standings", 400 if form else 200, **context)


def _entering(
    overview: Overview, user: User | None, player: Player | None, form: EntryForm | None
) -> dict[str, Any]:
    why_not = ""
    try:
        if user and player is None:
            entries.require_enterable(overview, user)
    except Refusal as refusal:
        why_not = refusal.detail
    waiting = overview.awaiting_partner
    pair = next((row.players for row in overview.rows if player in row.players), [])
    partner = next(
        (one for one in pair if one != player and (one.partner_id or (player and player.partner_id))), None
    )
    return {
        "form": form or EntryForm(initial={"partner": player and player.partner and player.partner.username}),
        "takes_partner": overview.tournament.partners
        in (Tournament.Partners.FIXED, Tournament.Partners.AS_ENTERED),
        "people": len(overview.entries),
        "why_not": why_not,
        "why_not_yet": starting.why_not_yet(overview),
        "awaiting_partner": waiting,
        "my_partner": partner,
        "suitors": [one for one in waiting if user and one.partner_id == user.pk],
    }


def _mine(game: ShownFixture, player: Player | None, my_turn: set[str]) -> dict[str, Any]:
    name = player.name if player else ""
    own, other = (game.home, game.away) if name in game.home else (game.away, game.home)
    partners = [one for one in own if one != name]
    return {"game": game, "partners": partners, "opponents": other, "my_turn": game.table_id in my_turn}


def _playing(overview: Overview, user: User | None, player: Player | None) -> dict[str, Any]:
    own = overview.fixtures_of(user.pk if user else None)
    my_turn = set(lookup.seats_awaiting(user.pk).values_list("table", flat=True)) if user and own else set()
    waiting = [fixture for fixture in own if fixture.status == Fixture.Status.WAITING]
    # A bye is listed for as long as its round lasts, so that nobody looks for a game.
    now = [
        fixture
        for fixture in own
        if fixture.status in (Fixture.Status.PLAYING, Fixture.Status.SCORING)
        or (not fixture.away and fixture.round == overview.round)
    ]
    return {
        "my_games": [_mine(overview.shown(f), player, my_turn) for f in now + waiting[:NEXT_GAMES_SHOWN]],
        "more_games": len(waiting[NEXT_GAMES_SHOWN:]),
        "replaced": player and next((p for p in overview.players if p.pk == player.replaces_id), None),
        "hold_ups": overview.hold_ups(),
        "likely_end": overview.likely_end(),
        "done": len(overview.having(Fixture.Status.DONE)),
        "total": len(overview.fixtures),
        "this_round": overview.round,
        "winners": [row for row in overview.rows if row.is_winner],
    }


@require_safe
@never_cache
def games(request: HttpRequest, tournament_id: str) -> HttpResponse:
    overview = look(request, tournament_id)
    rounds = sorted({fixture.round for fixture in overview.fixtures})
    own = overview.fixtures_of(request.user.pk)
    asked = request.GET.get("round", "")
    if asked == "mine" and own:
        number, fixtures = None, own
    else:
        number = next((n for n in rounds if str(n) == asked), overview.round or max(rounds, default=0))
        fixtures = [fixture for fixture in overview.fixtures if fixture.round == number]
    shown = [overview.shown(fixture) for fixture in fixtures]
    closed = overview.closed_tables - {fixture.table_id for fixture in own}
    context = {"rounds": rounds, "round": number, "games": shown, "has_own": bool(own), "closed": closed}
    return show(request, overview, "games", 200, **context)


@require_safe
@never_cache
def crosstable(request: HttpRequest, tournament_id: str) -> HttpResponse:
    overview = look(request, tournament_id)
    return show(request, overview, "crosstable", grid=crosstables.grid(overview))


@require_safe
@never_cache
def log(request: HttpRequest, tournament_id: str) -> HttpResponse:
    overview = look(request, tournament_id)
    return show(
        request, overview, "log", page=Paginator(overview.log(), 100).get_page(request.GET.get("page"))
    )


@require_safe
@never_cache
def standings_csv(request: HttpRequest, tournament_id: str) -> HttpResponse:
    overview = look(request, tournament_id)
    download = {"Content-Disposition": f'attachment; filename="standings-{overview.tournament.pk}.csv"'}
    return HttpResponse(tournament_csv.standings(overview), "text/csv; charset=utf-8", headers=download)
