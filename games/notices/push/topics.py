"""Which topic a notice belongs to, and which topics a person wants pushed."""

from collections.abc import Collection

from django.db import transaction

from accounts.locks import lock_accounts
from accounts.models import User
from games.models import Notice
from games.models.push import MutedTopic, Topic
from games.notices import relevance

Kind = Notice.Kind
_KINDS: dict[str, tuple[str, ...]] = {
    Topic.TURNS: (Kind.YOUR_TURN, Kind.POKED, Kind.QUEUE_DROPPED, Kind.NEW_TABLES),
    Topic.WARNINGS: (*relevance.WARNINGS, Kind.TIMED_OUT),
    Topic.INVITATIONS: (
        Kind.INVITED,
        Kind.DECLINED,
        Kind.CANCELLED,
        Kind.EXPIRED,
        Kind.REMOVED,
        Kind.STARTED,
        Kind.CHALLENGED,
        Kind.PARTNER_ASKED,
        Kind.SUBSTITUTE_ASKED,
    ),
    Topic.RESULTS: (Kind.GAME_OVER, Kind.TOURNAMENT_OVER),
}


def of(notice: Notice) -> str:
    """A kind that is not listed here is other news, so a new kind is pushed with no change to this."""
    return next((topic for topic, kinds in _KINDS.items() if notice.kind in kinds), Topic.OTHER)


def wanted_by(user: User) -> list[str]:
    muted = set(MutedTopic.objects.filter(user=user).values_list("topic", flat=True))
    return [topic for topic in Topic.values if topic not in muted]


@transaction.atomic
def choose(user: User, wanted: Collection[str]) -> None:
    if lock_accounts(user.pk):
        MutedTopic.objects.filter(user=user).delete()
        muted = [topic for topic in Topic.values if topic not in wanted]
        MutedTopic.objects.bulk_create(MutedTopic(user=user, topic=topic) for topic in muted)
