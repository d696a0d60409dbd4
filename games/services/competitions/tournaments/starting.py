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
from games.services.competitions.tournaments.held import Held, organising
from games.store.tournaments import Field

Format, Partners = Tournament.Format, Tournament.Partners


def start(tournament_id: str, user: User) -> Tournament:
    """Closes the entries and makes the first tables. A repeat changes nothing."""
    with organising(tournament_id, user) as held:
        if held.tournament.started_at:
            return held.tournament
        held.require(Tournament.Status.OPEN)
        if reason := why_not_yet(held):
            raise WrongStatus(reason)
        _begin(held, held.line_up(for_the_draw=True)[: held.tournament.size], user)
    advancing.advance_a_little(tournament_id)
    return held.tournament


def why_not_yet(field: Field) -> str:
    """Why there are too few entries to start, or "" if there are enough."""
    if sum(map(len, field.line_up(for_the_draw=True))) >= field.tournament.seats:
        return ""
    if field.has_pairs:
        return "It can start once there are two pairs. Both partners must have entered."
    return f"It can start once {field.tournament.seats} people have entered."


def start_if_full(held: Held) -> bool:
    tournament = held.tournament
    if tournament.format != Format.CUP:
        return False
    entrants = held.line_up(for_the_draw=True)
    whole = [people for people in entrants if len(people) == tournament.people_per_entrant]
    is_full = len(whole) >= tournament.size
    if is_full:
        _begin(held, whole[: tournament.size], None)
    return is_full


def _begin(held: Held, entrants: list[list[Player]], by: User | None) -> None:
    tournament = held.tournament
    missing_games.require_installed(tournament.game)
    if tournament.partners:
        tournament.partners = Partners.FIXED if held.has_pairs else Partners.CHANGING
    drawn = [player for people in entrants for player in people]
    others = [player for player in held.players if player not in drawn]
    if tournament.format == Format.CUP:
        again = _open_again(tournament.pk, held)
        Player.objects.filter(pk__in=[player.pk for player in others]).update(tournament=again)
    else:
        held.remove(others)
        held.tell((player.user_id for player in others), Notice.Kind.ENTRY_ENDED)
    Random(tournament.pk).shuffle(entrants)
    for number, people in enumerate(entrants):
        for player in people:
            player.entrant, player.partner = number, None
        if len(people) < tournament.people_per_entrant:
            times = {"entered_at": held.now, "confirmed_at": held.now}
            tournament.players.create(entrant=number, status=Player.Status.VACANT, **times)
    Player.objects.bulk_update(drawn, ["entrant", "partner"], batch_size=200)
    tournament.status, tournament.started_at = Tournament.Status.PLAYING, held.now
    held.log(LogLine.Kind.STARTED, by=by)
    _plan_rounds(held, len(entrants))
    held.wake()


def _plan_rounds(held: Held, count: int) -> None:
    tournament = held.tournament
    if tournament.format == Format.SWISS:
        tournament.rounds = min(tournament.rounds or swiss.usual_rounds(count), swiss.most_rounds(count))
    elif tournament.format == Format.CUP:
        tournament.rounds = cup.rounds_for(count)
    else:
        changing = tournament.partners == Partners.CHANGING
        meetings = round_robin.changing_partners(count) if changing else round_robin.all_play_all(count)
        tournament.rounds = meetings[-1].round
        rounds.add(held, meetings)


def _open_again(cup_id: str, held: Held) -> Tournament:
    """A copy of the cup as it is stored, which is still open."""
    again = Tournament.objects.get(pk=cup_id)
    again.pk, again.edition = new_code(), again.edition + 1
    again.created_at = again.due_at = held.now
    again.save(force_insert=True)
    return again
