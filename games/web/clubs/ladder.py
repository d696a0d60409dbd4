"""A club's ladder for one game."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from games.domain.refusals import Refusal
from games.services.competitions import ladders
from games.web.clubs.access import Visit, club_view
from games.web.clubs.pages import page_with_form

RECENT = 10


@page_with_form
@club_view
def ladder(visit: Visit, slug: str) -> HttpResponse:
    request, club, game = visit.request, visit.club, ladders.game_of(slug)
    if request.method == "POST":
        return _act(visit, slug)
    places = ladders.places(club, game, visit.user if visit.member else None)
    mine = next((place for place in places if place.user == request.user), None)
    return visit.page(
        "ladder",
        game=game,
        places=places,
        mine=mine,
        results=ladders.results(club, game, RECENT),
        reach=ladders.REACH,
        most_defended=ladders.MOST_DEFENDED,
        rest=ladders.REST,
    )


def _act(visit: Visit, slug: str) -> HttpResponse:
    form, club_id, user = visit.request.POST, visit.club.id, visit.user
    if "join" in form:
        visit.attempt(lambda: ladders.join(club_id, slug, user), "You are on the ladder.")
    elif "leave" in form:
        visit.attempt(lambda: ladders.leave(club_id, slug, user), "You have left the ladder.")
    else:
        try:
            return redirect(ladders.challenge(club_id, slug, user, form.get("challenge", "")))
        except Refusal as refusal:
            messages.error(visit.request, refusal.detail)
    return redirect(visit.request.path)
