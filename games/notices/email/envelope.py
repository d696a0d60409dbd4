"""What every game mail has: plain text and HTML, a footer, and the headers for threads and unsubscribing."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.domain.text import one_line
from games.notices.email.preferences import unsubscribe_url

# The last line of every mail. In a reply that quotes without ">", it shows where the quotation ends.
SIGN_OFF = "Kingpost: good games, a turn at a time."


@dataclass(frozen=True)
class Envelope:
    user: User
    address: str
    # Unique to this mail, and the same if it is sent again.
    key: str
    # The Message-ID of the player's own mail, if this answers one.
    answers: str | None = None


def identifier(key: str, user_id: int) -> str:
    return f"<{key}.{user_id}@{settings.KINGPOST_MAIL_DOMAIN}>"


def build_message(
    envelope: Envelope,
    subject: str,
    template: str,
    context: dict[str, Any],
    thread: str | None = None,
    reply_to: str | None = None,
) -> EmailMessage:
    user = envelope.user
    unsubscribe = unsubscribe_url(user, envelope.address)
    headers = {
        "Message-ID": identifier(envelope.key, user.pk),
        # Some providers replace the Message-ID. A bounce still quotes this.
        "X-Kingpost-Mail": identifier(envelope.key, user.pk),
        "Auto-Submitted": "auto-generated" if envelope.answers is None else "auto-replied",
        # Exchange ignores Auto-Submitted.
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if thread:
        parents = [identifier(thread, user.pk), *filter(None, [envelope.answers])]
        headers |= {"References": " ".join(parents), "In-Reply-To": parents[-1]}
    context = context | {
        "subject": subject,
        "unsubscribe_url": unsubscribe,
        "settings_url": settings.KINGPOST_SITE_URL + reverse("mail:settings"),
        "sign_off": SIGN_OFF,
    }
    with timezone.override(user.zone):
        text, html = (render_to_string(f"mail/{template}.{ending}", context) for ending in ("txt", "html"))
    message = EmailMultiAlternatives(
        one_line(subject),
        text.strip() + "\n",
        to=[envelope.address],
        reply_to=[reply_to] if reply_to else None,
        headers=headers,
    )
    message.attach_alternative(html, "text/html")
    return message
