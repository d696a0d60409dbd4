"""Writes the mail for a notice, from what its reader may see."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone

from games.models import Notice
from games.perspective import Perspective
from games.services import turns

MOST_STEPS = 60
SUBJECTS: dict[str, str] = {
    Notice.Kind.INVITED: "You are invited to play",
    Notice.Kind.DECLINED: "A seat is open again",
    Notice.Kind.CANCELLED: "Table cancelled",
    Notice.Kind.YOUR_TURN: "Your turn",
    Notice.Kind.NUDGE: "Your time is running out",
    Notice.Kind.TIMED_OUT: "You ran out of time",
    Notice.Kind.GAME_OVER: "Game over",
}


def compose(notice: Notice, seen: Perspective, address: str) -> EmailMessage:
    table = seen.table
    deadline, clock = seen.deadline, turns.clock_of(table)
    context = {
        "seen": seen,
        "table": table,
        "steps": seen.latest(min(seen.steps_since_my_move, MOST_STEPS)),
        "deadline": deadline and clock and clock.fair_deadline(deadline, timezone.now()),
        "host": table.seat_of(table.creator_id),
    }
    with timezone.override(notice.user.zone):
        body = render_to_string(f"mail/{notice.kind}.txt", context)
    headers = {
        "Message-ID": f"<{table.id}.{notice.user_id}.{notice.kind}.{notice.created_at.timestamp():.6f}"
        f"@{settings.KINGPOST_MAIL_DOMAIN}>",
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(f"{SUBJECTS[notice.kind]}: {table.game.title}", body, to=[address], headers=headers)
