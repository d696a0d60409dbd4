"""Issuing, checking and revoking personal API tokens."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from accounts import standing
from accounts.models import Scope, Token, User

ALL = tuple(Scope.values)
MAX_TOKENS = 50

# The prefix lets people and secret scanners recognise a token that has leaked.
_PREFIX = "kp_"
_SECRET = re.compile(rf"{_PREFIX}[0-9a-f]{{64}}")
_LAST_USE_PRECISION = timedelta(minutes=1)


class TooManyTokens(Exception):
    """The account already holds `MAX_TOKENS`."""


def issue(
    user: User, name: str, scopes: Iterable[str] = ALL, expires_at: datetime | None = None
) -> tuple[Token, str]:
    """A new token and its secret, which cannot be had again."""
    wanted = {Scope(scope) for scope in scopes}
    secret = _PREFIX + secrets.token_hex(32)
    with standing.locked(user.pk):
        if user.tokens.count() >= MAX_TOKENS:
            raise TooManyTokens(f"An account can hold {MAX_TOKENS} tokens. Revoke one first.")
        token = user.tokens.create(
            name=name,
            scopes=[scope for scope in ALL if scope in wanted],
            digest=_digest(secret),
            expires_at=expires_at,
        )
    return token, secret


def authenticate(secret: str) -> Token | None:
    """The live token with this secret, with its active user and any owner loaded. Safe for any text."""
    if not _SECRET.fullmatch(secret):
        return None
    try:
        token = Token.objects.select_related("user__owner").get(digest=_digest(secret), user__is_active=True)
    except Token.DoesNotExist:
        return None
    if token.expired or (token.user.owner and not token.user.owner.is_active):
        return None
    _note_use(token)
    return token


def revoke(user: User, token_id: int) -> bool:
    """Destroy one of the user's tokens; false if they hold no such token."""
    deleted, _ = user.tokens.filter(pk=token_id).delete()
    return deleted > 0


def _note_use(token: Token) -> None:
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at >= _LAST_USE_PRECISION:
        token.last_used_at = now
        Token.objects.filter(pk=token.pk).update(last_used_at=now)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
