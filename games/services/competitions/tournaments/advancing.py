"""Carrying a tournament on. Each step works out what is needed from the rows, so any can run twice."""

import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.domain import missing_games
from games.domain.refusals import NotFound
from games.models import Notice
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.services.competitions import members
from games.services.competitions.seating import CannotSit
from games.services.competitions.tournaments import counting, rounds, tables
from games.services.competitions.tournaments.change import TournamentChange, changing
from games.store.tournaments import Field, present
from games.work import due_work

logger = logging.getLogger(__name__)

# How often it is looked at when no table ends, for closed accounts, old entries and the end of a vacation.
REVIEW = timedelta(hours=1)
# An entry this old gets a reminder, and lapses if it is not renewed in time.
REMIND_AFTER, LAPSE_AFTER = timedelta(days=21), timedelta(days=7)
STEPS_IN_A_REQUEST = 6


def advance(tournament_id: str, most_steps: int | None = None) -> None:
    """Does all that is due. A failure is recorded on the tournament, and the work is put off."""
    steps = 0
    try:
        while steps != most_steps and _step(tournament_id):
            steps += 1
        members.close_if_deserted(tournament_id)
    except (NotFound, CannotSit):
        # Its club was deleted, or an account closed during the step. If it exists, it is still due.
        return
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        fault = type(error).__name__
        logger.error("Work on tournament %s failed and is put off (%s).", tournament_id, fault)
        later = timezone.now() + due_work.PUT_OFF
        Tournament.objects.filter(pk=tournament_id).update(fault=fault, due_at=later)


def advance_a_little(tournament_id: str) -> None:
    """As much as someone can wait for. It makes the first tables of all but a large field."""
    advance(tournament_id, STEPS_IN_A_REQUEST)


def _step(tournament_id: str) -> bool:
    """True if there may be more to do."""
    with changing(tournament_id) as change:
        tournament = change.tournament
        tournament.fault = ""
        if tournament.status == Tournament.Status.OPEN:
            _review_entries(change)
            tournament.due_at = None if tournament.finished_at else change.now + REVIEW
            return False
        if missing_games.is_missing(tournament.game):
            # Only the game can say who sat on which side, or open a table.
            tournament.due_at = change.now + due_work.PUT_OFF
            return False
        counting.count_finished(change)
        is_playing = tournament.status == Tournament.Status.PLAYING
        # If this process dies between two steps, the sweep takes over when the lease runs out.
        tournament.due_at = change.now + due_work.LEASE
        if is_playing:
            _withdraw_unavailable(change)
            if tables.open_next(change):
                return True
        counting.score_deals(change)
        tables.announce(change)
        if tournament.status == Tournament.Status.FINISHED:
            rounds.record_places(change)
        if not is_playing or len(change.having(Fixture.Status.DONE)) < len(change.fixtures):
            tournament.due_at = change.now + REVIEW if is_playing else None
            return False
    _next_round(change)
    return True


def _next_round(seen: Field) -> None:
    meetings = rounds.following(seen)
    with changing(seen.tournament.pk) as change:
        # Another worker, a ruling or a withdrawal may have come first. The next step then looks afresh.
        is_playing = change.tournament.status == Tournament.Status.PLAYING
        if not is_playing or (change.meetings, change.withdrawn) != (seen.meetings, seen.withdrawn):
            return
        change.tournament.due_at = change.now + due_work.LEASE
        if not meetings:
            return rounds.finish(change)
        rounds.add(change, meetings)
        if not meetings[0].leg:
            change.log(LogLine.Kind.PAIRED, round=meetings[0].round)


def _withdraw_unavailable(change: TournamentChange) -> None:
    for player in present(change.players):
        if not change.can_play(player.user):
            change.withdraw(player, LogLine.Kind.UNAVAILABLE)
    asked = (player for player in change.players if player.status == Player.Status.ASKED)
    change.remove(player for player in asked if not change.can_play(player.user))


def _review_entries(change: TournamentChange) -> None:
    tournament = change.tournament
    if tournament.club_id is None and tournament.organiser_id is None:
        tournament.status, tournament.finished_at = Tournament.Status.CANCELLED, change.now
        return rounds.close(change, LogLine.Kind.CANCELLED)
    change.remove(player for player in change.players if not change.can_play(player.user))
    lapsed = [p for p in change.players if p.reminded_at and p.reminded_at + LAPSE_AFTER <= change.now]
    old = [p for p in change.players if not p.reminded_at and p.confirmed_at + REMIND_AFTER <= change.now]
    change.remove(lapsed)
    Player.objects.filter(pk__in=[player.pk for player in old]).update(reminded_at=change.now)
    change.tell((player.user_id for player in lapsed), Notice.Kind.ENTRY_ENDED)
    change.tell((player.user_id for player in old), Notice.Kind.ENTRY_LAPSING)
