"""Tournaments as other pages list them."""

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.models.clubs import Club
from games.models.tournaments import Tournament
from games.store import tournaments
from games.web.common import catalogue
from games.web.tournaments import terms
from games.wording.tournaments import STATUSES

register = template.Library()
register.filter("tournament_summary", terms.summary)
MOST_SHOWN = 30


@register.filter
def tournament_art(tournament: Tournament) -> str:
    return catalogue.art(tournament.game.rated_as)


@register.filter
def tournament_status(tournament: Tournament) -> str:
    return STATUSES[tournament.status]


@register.simple_tag
def tournaments_of(club: Club) -> list[Tournament]:
    listed = club.tournaments.exclude(status=Tournament.Status.CANCELLED)
    return list(tournaments.open_first(tournaments.counted(listed))[:MOST_SHOWN])


@register.simple_tag
def tournaments_won(person: User, viewer: User | AnonymousUser) -> list[tuple[Tournament, bool]]:
    return tournaments.latest_wins(person, viewer.pk)
