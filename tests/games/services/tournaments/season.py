"""Tournaments for tests, made and played through the real services."""

from functools import partial

from games.models import Table
from games.models.tournaments import Tournament
from games.services.competitions.tournaments import advancing, creating, entries, starting
from games.services.competitions.tournaments.creating import TournamentPlan
from games.services.playing import play
from games.store import lookup
from games.store.tournaments import Field
from tests.cast import make_user, play_on

MATCH = {"game": "four-kingdoms-match", "options": {"laps": "1"}}


def people(count, prefix="player"):
    return [make_user(f"{prefix}{chr(97 + number // 26)}{chr(97 + number % 26)}") for number in range(count)]


def made(organiser, entrants=(), **terms):
    plan = TournamentPlan(**{"name": "Spring", "game": "jocasta", "format": "round-robin"} | terms)
    tournament = creating.create(organiser, plan)
    for user in entrants:
        entries.enter(tournament.pk, user)
    return tournament


def started(organiser, entrants, **terms):
    return starting.start(made(organiser, entrants, **terms).pk, organiser)


def now(tournament):
    return Field(Tournament.objects.get(pk=tournament.pk))


def running(tournament, *users):
    """Its running tables at which all these people sit."""
    tables = Table.objects.filter(fixture__tournament=tournament, status=Table.Status.PLAYING)
    for user in users:
        tables = tables.filter(seats__user=user)
    return lookup.tables(list(tables.order_by("fixture__number").values_list("pk", flat=True)))


def later_name_resigns(table):
    """The side without the first name in the alphabet resigns, so results are known beforehand."""
    first = min((seat for seat in table.all_seats if seat.user), key=lambda seat: seat.name)
    for side in table.game.sides(table.players):
        for seat in (table.all_seats[number] for number in side if first.number not in side):
            if seat.user and not seat.left:
                play.resign(table.pk, seat.user)
    play_on(table)


def play_out(tournament, ending=later_name_resigns, work=None):
    """Ends table after table. Without `work`, only the tournament's own task runs, which is quicker."""
    work = work or partial(advancing.advance, tournament.pk)
    work()
    while tables := running(tournament):
        for table in tables:
            ending(table)
        work()
    return now(tournament)


def points(tournament):
    """Each entrant's names and points, best first."""
    field = now(tournament)
    entrants = field.entrants
    return {" ".join(sorted(p.name for p in entrants[row.entrant])): row.points for row in field.standings()}
