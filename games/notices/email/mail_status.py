"""Updates the columns of `Notice` that track its mail."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.models import Notice


def update_where(notices: QuerySet[Notice], **fields: Any) -> int:
    """Lock the rows in order of id, as the feed does, so that the two cannot deadlock."""
    with transaction.atomic(savepoint=False):
        locked = list(notices.select_for_update().order_by("pk").values_list("pk", flat=True))
        return Notice.objects.filter(pk__in=locked).update(**fields)


def update(notices: Sequence[Notice], **fields: Any) -> None:
    if len(notices) == 1:
        with transaction.atomic(savepoint=False):
            Notice.objects.filter(pk=notices[0].pk).update(**fields)
    elif notices:
        update_where(Notice.objects.filter(pk__in=[notice.pk for notice in notices]), **fields)


def close(notices: Sequence[Notice], fate: Notice.Mail, **fields: Any) -> None:
    update(notices, mail=fate, mail_due_at=None, mail_leased_until=None, **fields)
