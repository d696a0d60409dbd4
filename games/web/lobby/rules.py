"""The rules pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.web.common import catalogue


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"shelf": catalogue.shelf()})


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    """A game without its own template gets `rules/page.html`, which shows its details from the registry."""
    game = catalogue.game_or_404(slug)
    context = {"game": game, "shelved": catalogue.Shelved(game)}
    return render(request, [f"rules/{game.slug}.html", "rules/page.html"], context)
