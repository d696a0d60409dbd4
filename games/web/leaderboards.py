"""Each game's leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.store import leaderboards


@require_safe
def leaderboard(request: HttpRequest, slug: str = "") -> HttpResponse:
    games = leaderboards.rated_games()
    game = leaderboards.rated_game(slug or games[0].slug)
    context = {
        "games": games,
        "game": game,
        "leaders": leaderboards.leaderboard(game),
        "settled_after": leaderboards.SETTLED_AFTER,
        "active_for": leaderboards.ACTIVE_FOR,
    }
    return render(request, "ratings/leaderboard.html", context)
