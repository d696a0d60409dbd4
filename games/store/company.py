"""The people with whom someone has played, to suggest when they invite."""

from django.db.models import Max, Q

from accounts.models import User
from games.models import Seat
from games.models.blocks import Block

MOST = 12
# Only the latest tables are read, so that a long history does not slow the form.
TABLES_READ = 100


def recent_names(user: User) -> list[str]:
    """The latest first. It leaves out closed accounts and anyone whom the person has blocked.

    Those who have blocked the person stay in, since their absence would reveal the block.
    """
    # A guest cannot invite by name.
    if user.is_guest:
        return []
    started = Seat.objects.filter(user=user, table__started_at__isnull=False).order_by("-pk")
    blocked = Block.objects.filter(by=user).values("blocked")
    others = (
        User.objects.filter(seats__table__in=started.values("table")[:TABLES_READ], is_active=True)
        .exclude(Q(pk=user.pk) | Q(pk__in=blocked) | Q(owner__in=blocked) | Q(owner__is_active=False))
        .values("username")
        .annotate(last=Max("seats__table__started_at"))
    )
    return list(others.order_by("-last", "username").values_list("username", flat=True)[:MOST])
