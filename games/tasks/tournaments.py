"""Carrying tournaments on: counting results, pairing rounds and opening tables."""

from datetime import datetime

from celery import shared_task

from games.models import Table
from games.models.tournaments import Fixture, Tournament
from games.services.competitions.tournaments import advancing
from games.work import due, due_work, enqueue


def find_due(now: datetime) -> None:
    # A table knows nothing of its tournament, so the sweep looks for results that have yet to be read.
    ended = Fixture.objects.filter(watched=True, table__status=Table.Status.FINISHED, tournament__fault="")
    not_yet_due = Tournament.objects.exclude(due_at__lte=now + due_work.LEASE)
    for tournament_id in set(ended.values_list("tournament", flat=True)):
        not_yet_due.filter(pk=tournament_id).update(due_at=now)
    for tournament_id in due_work.lease(due.TOURNAMENTS, now, due_work.TASKS_A_SWEEP):
        enqueue.send(advance.name, tournament_id)


@shared_task
def advance(tournament_id: str) -> None:
    advancing.advance(tournament_id)
