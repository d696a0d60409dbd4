"""Each game's leaderboard."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import standings
from games.refusals import NotFound


@require_safe
def leaderboard(request: HttpRequest, slug: str = "") -> HttpResponse:
    games = standings.rated_games()
    try:
        game = standings.rated_game(slug or games[0].slug)
    except NotFound as refusal:
        raise Http404(refusal.detail) from None
    context = {
        "games": games,
        "game": game,
        "leaders": standings.leaderboard(game),
        "settled_after": standings.SETTLED_AFTER,
        "active_for": standings.ACTIVE_FOR,
    }
    return render(request, "ratings/leaderboard.html", context)
