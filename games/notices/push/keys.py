"""The site's signing key, and the keys that a browser gives.

The signing key is derived from the secret key. So the operator sets nothing up, every process agrees on it,
and whatever keeps the secret key, such as a backup, keeps this too.
"""

import base64
from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac

from games.domain.refusals import Invalid

_CURVE = ec.SECP256R1()


def signing_key() -> ec.EllipticCurvePrivateKey:
    return _derived(settings.SECRET_KEY)


@cache
def _derived(secret: str) -> ec.EllipticCurvePrivateKey:
    # Never change this: every subscription is tied to the result. 31 bytes are always a valid private key.
    digest = salted_hmac("web push", "signing key", secret, algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, _CURVE)


def public_key() -> str:
    """What a browser takes as `applicationServerKey`."""
    return encode(signing_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text: str) -> bytes:
    """Either alphabet of base64, with or without padding. Raises `ValueError`."""
    text = text.strip().rstrip("=")
    return base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)


def checked_p256dh(text: str) -> str:
    try:
        point = ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, decode(text))
    except ValueError:
        raise Invalid("keys", "p256dh must be a P-256 public key, in base64url.") from None
    return encode(point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def checked_auth(text: str) -> str:
    try:
        secret = decode(text)
    except ValueError:
        secret = b""
    if len(secret) != 16:
        raise Invalid("keys", "auth must be 16 bytes, in base64url.")
    return encode(secret)
