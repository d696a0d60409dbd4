"""Sends a webhook's request, signed as the Standard Webhooks specification describes."""

import standardwebhooks
from django.utils import timezone

from games.notices.outbound import http


def send_signed(url: str, secret: str, message_id: str, body: str) -> http.PostResult:
    now = timezone.now()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(secret).sign(message_id, now, body),
    }
    return http.send(url, headers, body.encode())
