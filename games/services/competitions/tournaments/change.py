"""One transaction on one tournament, and the small steps that every service takes within it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Forbidden, NotFound, Throttled, WrongStatus
from games.domain.tournaments.meetings import Result
from games.models import Notice, Table
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.store import tournaments
from games.work import enqueue, pubsub

ADVANCE = "games.tasks.tournaments.advance"
# The most requests to be a partner or a substitute that are mailed to one person in a day.
REQUEST_MAILS_A_DAY = 10
# The most that one person, with their bot accounts, can make in a day.
REQUESTS_A_DAY = 40
STATUS_WORDS: dict[str, str] = {
    Tournament.Status.OPEN: "The tournament has not started yet.",
    Tournament.Status.PLAYING: "The tournament has already started.",
    Tournament.Status.FINISHED: "The tournament is over.",
    Tournament.Status.CANCELLED: "The tournament was cancelled.",
}


class TournamentChange(tournaments.Field):
    """A locked tournament. Its own row is saved when the block ends; players and fixtures as they change."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament)
        self.now = timezone.now()

    def require(self, *statuses: str) -> None:
        if self.tournament.status not in statuses:
            raise WrongStatus(STATUS_WORDS[self.tournament.status])

    def wake(self) -> None:
        """Has a worker carry the tournament on."""
        self.tournament.due_at = self.now
        enqueue.after_commit(ADVANCE, self.tournament.pk)

    def log(self, kind: LogLine.Kind, **about: Any) -> None:
        LogLine.objects.create(tournament=self.tournament, kind=kind, created_at=self.now, **about)

    def lock_tables(self, fixtures: Iterable[Fixture]) -> list[str]:
        tables = Table.objects.filter(pk__in=[fixture.table_id for fixture in fixtures if fixture.table_id])
        locked = tables.select_for_update(no_key=True).order_by("created_at", "pk")
        return list(locked.values_list("pk", flat=True))

    def settle(
        self,
        fixture: Fixture,
        result: Result,
        how: Fixture.How,
        absent: Iterable[int] = (),
        share: float | None = None,
    ) -> None:
        # A duplicate table is scored without its lock. If it has just been voided, it must stay watched.
        unwatch = (
            [] if fixture.status == Fixture.Status.SCORING and how == Fixture.How.PLAYED else ["watched"]
        )
        fixture.status, fixture.watched, fixture.share = Fixture.Status.DONE, False, share
        fixture.result, fixture.how, fixture.absent = result.value, how, sorted(absent)
        fixture.save(update_fields=["status", "share", "result", "how", "absent", *unwatch])

    def withdraw(self, player: Player, why: LogLine.Kind, **about: Any) -> None:
        player.status = Player.Status.WITHDRAWN
        player.save(update_fields=["status"])
        self.log(why, player=player, **about)

    def remove(self, players: Iterable[Player]) -> None:
        """Deletes entries, or requests, that never led to a game."""
        gone = {player.pk for player in players}
        if gone:
            Player.objects.filter(pk__in=gone).delete()
        self.players = [player for player in self.players if player.pk not in gone]

    def tell(self, user_ids: Iterable[int | None], kind: Notice.Kind, mail: bool = True) -> None:
        existing = sorted(lock_accounts(*user_ids))
        if not existing:
            return
        Notice.objects.bulk_create(
            Notice(
                user_id=user_id,
                kind=kind,
                detail=self.tournament.pk,
                created_at=self.now,
                mail=Notice.Mail.PENDING if mail else Notice.Mail.UNWANTED,
                mail_due_at=self.now if mail else None,
            )
            for user_id in existing
        )
        # The sweep sends the mail.
        transaction.on_commit(partial(pubsub.announce, *(f"user:{user_id}" for user_id in existing)))

    def ask(self, asker: User, user: User, kind: Notice.Kind) -> None:
        """Tells someone who has not entered, within limits that keep a stranger from flooding them."""
        recent = Notice.objects.filter(user=user, kind=kind, created_at__gt=self.now - timedelta(days=1))
        if recent.filter(detail=self.tournament.pk).exists():
            return
        # Counted in the cache, because a request leaves no row once it is changed.
        slots = (f"tournament-request:{asker.person_id}:{n}" for n in range(REQUESTS_A_DAY))
        if not any(cache.add(slot, True, 24 * 3600) for slot in slots):
            detail = f"You can ask {REQUESTS_A_DAY} people a day to be a partner or a substitute."
            raise Throttled(detail, retry_after=3600)
        self.tell([user.pk], kind, mail=recent.count() < REQUEST_MAILS_A_DAY)


@contextmanager
def changing(tournament_id: str, viewer: User | None = None) -> Iterator[TournamentChange]:
    """Nothing is written if the block raises. A `viewer` must be allowed to see the tournament."""
    if viewer:
        tournaments.visible(tournament_id, viewer.pk)
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        if tournament is None:
            raise NotFound(tournaments.NO_SUCH)
        yield TournamentChange(tournament)
        tournament.save()


@contextmanager
def organising(tournament_id: str, user: User) -> Iterator[TournamentChange]:
    with changing(tournament_id, user) as change:
        require_organiser(user, change.tournament)
        yield change


def require_organiser(user: User, tournament: Tournament) -> None:
    if not tournaments.organises(user, tournament):
        raise Forbidden("Only an organiser of this tournament can do that.")
