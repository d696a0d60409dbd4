"""Encrypting one message (RFC 8291), signing for it (RFC 8292) and posting it to the push service."""

import json
import time
from datetime import timedelta
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.crypto import salted_hmac

from games.models.push import Device
from games.notices.outbound import http
from games.notices.push import keys
from games.notices.push.messages import Message

# How long a push service keeps a message for a device that is switched off.
KEPT = timedelta(days=2)
SIGNATURE_SECONDS = 12 * 3600


def send(device: Device, message: Message) -> http.PostResult:
    # Imported here, so that only a process that sends holds them in memory.
    import http_ece
    from py_vapid import Vapid02

    body = http_ece.encrypt(
        json.dumps(message.declarative(), ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=keys.decode(device.p256dh),
        auth_secret=keys.decode(device.auth),
    )
    claims = {"aud": _origin(device.endpoint), "sub": _contact(), "exp": int(time.time()) + SIGNATURE_SECONDS}
    headers = Vapid02(keys.signing_key(), conf={"no-strict": True}).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(KEPT.total_seconds())),
        "Urgency": "high" if message.awaits else "normal",
        # The service replaces an undelivered message of the same topic. The hash hides the table from it.
        "Topic": salted_hmac("push topic", f"{device.pk} {message.tag}", algorithm="sha256").hexdigest()[:32],
    }
    return http.send(device.endpoint, headers, body)


def _origin(endpoint: str) -> str:
    parts = urlsplit(endpoint)
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(default_port)}"


def _contact() -> str:
    """How the push service can reach the operator. It must be an https: or a mailto: address."""
    if settings.KINGPOST_SITE_URL.startswith("https:"):
        return str(settings.KINGPOST_SITE_URL)
    return f"mailto:postmaster@{settings.KINGPOST_SITE_HOST}"
