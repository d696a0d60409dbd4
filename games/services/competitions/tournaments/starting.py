"""Closing the entries and making the draw."""

from random import Random

from accounts.models import User
from games.domain import missing_games
from games.domain.refusals import WrongStatus
from games.domain.tournaments import cup, round_robin, swiss
from games.models import Notice
from games.models.tables import new_code
from games.models.tournaments import LogLine, Player, Tournament
from games.services.competitions.tournaments import advancing, rounds
from games.services.competitions.tournaments.change import TournamentChange, organising
from games.store.tournaments import Field

Format, Partners = Tournament.Format, Tournament.Partners


def start(tournament_id: str, user: User) -> Tournament:
    """Closes the entries and makes the first tables. A repeat changes nothing."""
    with organising(tournament_id, user) as change:
        if change.tournament.started_at:
            return change.tournament
        change.require(Tournament.Status.OPEN)
        if reason := why_not_yet(change):
            raise WrongStatus(reason)
        _begin(change, change.line_up(for_the_draw=True)[: change.tournament.size], user)
    advancing.advance_a_little(tournament_id)
    return change.tournament


def why_not_yet(field: Field) -> str:
    """Why there are too few entries to start, or "" if there are enough."""
    if sum(map(len, field.line_up(for_the_draw=True))) >= field.tournament.seats:
        return ""
    if field.has_pairs:
        return "It can start once there are two pairs. Both partners must have entered."
    return f"It can start once {field.tournament.seats} people have entered."


def start_if_full(change: TournamentChange) -> bool:
    tournament = change.tournament
    if tournament.format != Format.CUP:
        return False
    entrants = change.line_up(for_the_draw=True)
    whole = [people for people in entrants if len(people) == tournament.people_per_entrant]
    is_full = len(whole) >= tournament.size
    if is_full:
        _begin(change, whole[: tournament.size], None)
    return is_full


def _begin(change: TournamentChange, entrants: list[list[Player]], by: User | None) -> None:
    tournament = change.tournament
    missing_games.require_installed(tournament.game)
    if tournament.partners:
        tournament.partners = Partners.FIXED if change.has_pairs else Partners.CHANGING
    drawn = [player for people in entrants for player in people]
    others = [player for player in change.players if player not in drawn]
    if tournament.format == Format.CUP:
        again = _open_again(tournament.pk, change)
        Player.objects.filter(pk__in=[player.pk for player in others]).update(tournament=again)
    else:
        change.remove(others)
        change.tell((player.user_id for player in others), Notice.Kind.ENTRY_ENDED)
    Random(tournament.pk).shuffle(entrants)
    for number, people in enumerate(entrants):
        for player in people:
            player.entrant, player.partner = number, None
        if len(people) < tournament.people_per_entrant:
            times = {"entered_at": change.now, "confirmed_at": change.now}
            tournament.players.create(entrant=number, status=Player.Status.VACANT, **times)
    Player.objects.bulk_update(drawn, ["entrant", "partner"], batch_size=200)
    tournament.status, tournament.started_at = Tournament.Status.PLAYING, change.now
    change.log(LogLine.Kind.STARTED, by=by)
    _plan_rounds(change, len(entrants))
    change.wake()


def _plan_rounds(change: TournamentChange, count: int) -> None:
    tournament = change.tournament
    if tournament.format == Format.SWISS:
        tournament.rounds = min(tournament.rounds or swiss.usual_rounds(count), swiss.most_rounds(count))
    elif tournament.format == Format.CUP:
        tournament.rounds = cup.rounds_for(count)
    else:
        partners_change = tournament.partners == Partners.CHANGING
        meetings = (
            round_robin.changing_partners(count) if partners_change else round_robin.all_play_all(count)
        )
        tournament.rounds = meetings[-1].round
        rounds.add(change, meetings)


def _open_again(cup_id: str, change: TournamentChange) -> Tournament:
    """A copy of the cup as it is stored, which is still open."""
    again = Tournament.objects.get(pk=cup_id)
    again.pk, again.edition = new_code(), again.edition + 1
    again.created_at = again.due_at = change.now
    again.save(force_insert=True)
    return again
