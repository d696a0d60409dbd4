"""Issuing, checking and revoking personal API tokens."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

from accounts import eligibility, sql
from accounts.models import Scope, Token, User

ALL = tuple(Scope.values)
MAX_TOKENS = 50
FULL = f"An account can hold {MAX_TOKENS} tokens. Revoke one first."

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
    with eligibility.locked(user.pk):
        if user.tokens.count() >= MAX_TOKENS:
            raise TooManyTokens(FULL)
        token = user.tokens.create(
            name=name,
            scopes=[scope for scope in ALL if scope in wanted],
            digest=_digest(secret),
            expires_at=expires_at,
        )
    return token, secret


def authenticate(secret: str) -> Token | None:
    """The live token with this secret, with its active user loaded. Safe for any text."""
    if not _SECRET.fullmatch(secret):
        return None
    token = _of_active_account(_digest(secret))
    if token is None or token.expired:
        return None
    _note_use(token)
    return token


def _of_active_account(digest: str) -> Token | None:
    """By SQL, as building this query took the ORM a quarter of a move's CPU."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(
            f"SELECT {sql.reader(Token).columns}, {sql.user_columns()} FROM accounts_token "
            f"JOIN accounts_user ON accounts_user.id = accounts_token.user_id {sql.JOIN_OWNER} "
            "WHERE digest = %s AND accounts_user.is_active AND COALESCE(bot_owner.is_active, TRUE)",
            [digest],
        )
        if (row := cursor.fetchone()) is None:
            return None
    token: Token = sql.reader(Token).read(row, database)
    token.user = sql.read_user(row, database)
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
