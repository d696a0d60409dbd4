"""The device flow (RFC 8628): a terminal program shows a code, and its person approves it in a browser.

allauth's flow needs a registered app, and cannot act for a bot account. This one ends in a personal token.
A login lasts minutes, so it is kept in the cache. Each fact has its own key, so no poll overwrites an answer.
"""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone

from accounts import tokens
from accounts.models import Token, User

GRANT = "urn:ietf:params:oauth:grant-type:device_code"
LIFETIME_SECONDS = 900
INTERVAL_SECONDS = 2
CLIENT_ID = re.compile(rf"[A-Za-z0-9][\w. -]{{0,{Token.NAME_LENGTH - 1}}}", re.ASCII)
# No vowels, so that a code spells no word, and no digits to mistake for letters.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
# A login is remembered past its end, so that a late poll is told that it ran out.
_KEPT_SECONDS = 2 * LIFETIME_SECONDS


class NoToken(Exception):
    """Why a poll gets no token. `code` is OAuth's."""

    def __init__(self, code: str, words: str) -> None:
        super().__init__(words)
        self.code = code


@dataclass(frozen=True)
class Login:
    user_code: str
    # What the program calls itself. Nobody has checked it.
    client_id: str
    scopes: tuple[str, ...]
    device_digest: str
    expires_at: datetime


@dataclass(frozen=True)
class Answer:
    # None for a refusal.
    user_id: int | None = None
    scopes: tuple[str, ...] = ()


def begin(client_id: str, scopes: list[str]) -> tuple[Login, str] | None:
    """A new login and its device code, or None if the cache will not keep it."""
    user_code = _grouped("".join(secrets.choice(_LETTERS) for _ in range(8)))
    device_code = f"{user_code}.{secrets.token_urlsafe(32)}"
    expires_at = timezone.now() + timedelta(seconds=LIFETIME_SECONDS)
    login = Login(user_code, client_id, tuple(scopes), _digest(device_code), expires_at)
    return (login, device_code) if cache.add(f"device:{user_code}", login, _KEPT_SECONDS) else None


def unanswered(typed: str) -> Login | None:
    """The login with this code, in any case and with any spaces or dashes, if it still awaits an answer."""
    login = _find(typed)
    if login is None or login.expires_at <= timezone.now() or cache.get(_key(login, "answer")):
        return None
    return login


def answer(login: Login, given: Answer) -> bool:
    """False if it was answered already."""
    return cache.add(_key(login, "answer"), given, _KEPT_SECONDS)


def collect(client_id: str, device_code: str) -> tuple[Token, str]:
    """The token of an approved login, once. Raises `NoToken` otherwise."""
    login = _find(device_code.partition(".")[0])
    if not (
        login
        and login.client_id == client_id
        and hmac.compare_digest(login.device_digest, _digest(device_code))
    ):
        raise NoToken("invalid_grant", "That device_code is unknown, or was given to another client_id.")
    if login.expires_at <= timezone.now():
        raise NoToken("expired_token", "That device_code has run out. Ask for another.")
    given: Answer | None = cache.get(_key(login, "answer"))
    if given is None:
        # Half the interval, so that a delay on the way never counts against a program that keeps to it.
        if cache.add(_key(login, "polled"), True, INTERVAL_SECONDS // 2):
            raise NoToken("authorization_pending", "The person has not answered yet.")
        raise NoToken("slow_down", "Wait for the interval between requests.")
    working = User.objects.filter(Q(owner=None) | Q(owner__is_active=True), is_active=True)
    if given.user_id is None or (user := working.filter(pk=given.user_id).first()) is None:
        raise NoToken("access_denied", "The login was refused.")
    if not cache.add(_key(login, "spent"), True, _KEPT_SECONDS):
        raise NoToken("invalid_grant", "That device_code has been used.")
    try:
        return tokens.issue(user, login.client_id, given.scopes)
    except tokens.TooManyTokens as error:
        raise NoToken("access_denied", str(error)) from None
    except BaseException:
        # The database is away, and the program will ask again.
        cache.delete(_key(login, "spent"))
        raise


def _find(typed: str) -> Login | None:
    letters = re.sub(r"[\W_]", "", typed).upper()
    if not re.fullmatch(f"[{_LETTERS}]{{8}}", letters):
        return None
    login: Login | None = cache.get(f"device:{_grouped(letters)}")
    return login


def _grouped(letters: str) -> str:
    return f"{letters[:4]}-{letters[4:]}"


def _key(login: Login, fact: str) -> str:
    return f"device:{login.device_digest}:{fact}"


def _digest(device_code: str) -> str:
    return hashlib.sha256(device_code.encode()).hexdigest()
