"""Scenes for tournaments. They are a private club's, so that the stranger sees none."""

from games.services.competitions import clubs, members
from games.services.competitions.tournaments import substitutes
from tests.cast import make_user
from tests.games.api.scenes import Call, scene
from tests.games.services.tournaments.season import made, started


def club_of(world):
    club = clubs.create(world.owner, "Thursdays")
    for user in (world.partner, world.opponent, make_user("reserve"), make_user("third")):
        members.join(club.pk, user, club.invite)
    return club, [world.opponent, user]


@scene("enter_tournament", "leave_tournament", "start_tournament", "cancel_tournament")
def an_open_tournament(world):
    club, entrants = club_of(world)
    return Call(path={"id": made(world.owner, entrants, club=club.pk).pk})


@scene("get_tournament", "list_fixtures", "get_tournament_log", "list_tournaments", "accept_substitution")
@scene("withdraw_entrant", "ask_substitute", "award_fixture", "void_fixture")
def a_running_tournament(world):
    club, entrants = club_of(world)
    tournament = started(world.owner, entrants, club=club.pk)
    substitutes.ask(tournament.pk, world.owner, "third", "partner", "Ill")
    return Call(path={"id": tournament.pk})
