"""A person's data as one JSON document. Games come through their perspective; no credential is in it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from allauth.account.models import EmailAddress
from allauth.idp.oidc.models import Client
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games import lookup
from games.models import Table
from games.models.mail import Reply
from games.models.ratings import RatingChange
from games.models.reports import Report
from games.perspective import Perspective
from games.refusals import TableDamaged
from rules_engine import codec

FORMAT = 1
_ACCOUNT = (
    *("username", "email", "time_zone", "date_joined", "last_login", "is_guest", "away_until"),
    *("confirm_moves", "play_only_move", "mail_mode", "digest_hour", "quiet_from", "quiet_until"),
)
_TABLE = ("id", "status", "options", "clock", "rated", "created_at", "finished_at", "scores", "winners")


def export(user: User) -> Iterator[str]:
    """In pieces, so that only one table is in memory at a time."""
    yield _json(_about(user)).removesuffix("}") + ', "tables": ['
    table_ids = user.seats.order_by("table__created_at").values_list("table", flat=True)
    for number, table_id in enumerate(table_ids):
        yield f"{',' if number else ''}\n{_json(_table(lookup.table(table_id), user))}"
    yield "\n]}\n"


def _json(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder)


def _about(user: User) -> dict[str, Any]:
    lists: dict[str, Any] = {
        "addresses": EmailAddress.objects.filter(user=user).values("email", "verified"),
        "tokens": user.tokens.values("name", "scopes", "created_at", "expires_at", "last_used_at"),
        "apps": Client.objects.filter(owner=user).values("name", "created_at"),
        "bot_accounts": user.bot_accounts.values("username", "date_joined", "is_active"),
        "webhooks": ({"host": hook.host, "types": hook.types} for hook in user.webhooks.all()),
        "blocked": user.blocks.values_list("blocked__username", flat=True),
        "reports": Report.objects.filter(by=user).values("reason", "created_at", name=F("about__username")),
        "ratings": user.ratings.values("points", "games", game=F("slug")),
        "rating_changes": RatingChange.objects.filter(rating__user=user).values("table", "at", "gained"),
        "notices": user.notices.order_by("pk").values("kind", "table", "created_at", "mailed_at"),
        "replies": Reply.objects.filter(user=user).values("table", "received_at", "played", "refusal"),
        "chat": user.chat_lines.order_by("pk").values("table", "text", "created_at"),
        "notes": user.notes.values("table", "text"),
        "reviews": user.reviews.values("table", "findings"),
    }
    account = {name: getattr(user, name) for name in _ACCOUNT}
    head = {"format": FORMAT, "exported_at": timezone.now(), "account": account}
    return head | {name: list(rows) for name, rows in lists.items()}


def _table(table: Table, user: User) -> dict[str, Any]:
    seen = Perspective(table, user.pk)
    facts = {name: getattr(table, name) for name in _TABLE}
    facts |= {"game": table.slug, "names": table.names, "my_seat": seen.number}
    try:
        if table.status == Table.Status.FINISHED:
            return facts | {"record": seen.record()}
        return facts | {
            "view": seen.view and codec.encode(seen.view),
            "queue": [choice.move for choice in seen.queue],
            "history": [asdict(step) for step in seen.history(limit=seen.step_count)],
        }
    except TableDamaged:
        return facts | {"damaged": True}
