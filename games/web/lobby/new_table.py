"""Opening a table: pick a game, then fill in its form."""

import secrets
from urllib.parse import quote

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import names
from accounts.models import User
from games.domain.refusals import Refusal
from games.models import Table
from games.models.clubs import Club
from games.services.competitions import clubs
from games.services.opening import lobby
from games.store import clubs as stored_clubs
from games.web.common import catalogue
from games.web.lobby.table_form import TableForm


@require_safe
def pick_game(request: HttpRequest) -> HttpResponse:
    friend = _friend(request)
    query = f"?with={quote(friend)}" if friend else "?public=1" * ("public" in request.GET)
    if club := _club(request):
        query = f"?club={club.id}"
    context = {"shelf": catalogue.shelf(), "friend": friend, "query": query}
    return render(request, "lobby/pick_game.html", context)


def _friend(request: HttpRequest) -> str:
    """The username that a profile's "invite" link put in the query string, or ""."""
    name = names.clean(request.GET.get("with", ""))
    return name if names.PATTERN.fullmatch(name) else ""


def _club(request: HttpRequest) -> Club | None:
    """The club whose page sent the visitor here, if any."""
    if "club" not in request.GET:
        return None
    club = stored_clubs.find(request.GET["club"])
    stored_clubs.require_member(club, request.user.pk)
    return club


# Never cached, so that going back to the form fetches a new idempotency key and can open a second table.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_table(request: HttpRequest, slug: str) -> HttpResponse:
    game = catalogue.game_or_404(slug)
    assert isinstance(request.user, User)
    initial = {"visibility": Table.Visibility.PUBLIC} if "public" in request.GET else {}
    data = request.POST if request.method == "POST" else None
    form = TableForm(data, game, request.user, _friend(request), initial=initial)
    if club := _club(request):
        form.fields["visibility"].label = f"Members of {club.name} can join and watch. Who else can?"
    if form.is_valid():
        try:
            if club:
                return redirect(clubs.open_table(club.id, request.user, form.plan()))
            return redirect(lobby.open_table(request.user, form.plan()))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    context = {"form": form, "game": game, "shelved": catalogue.Shelved(game), "key": secrets.token_hex(16)}
    return render(request, "lobby/new_table.html", context, status=400 if form.is_bound else 200)
