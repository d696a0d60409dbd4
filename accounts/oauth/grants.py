"""The access that people have given to apps: checking it, listing it and taking it back."""

import re
from dataclasses import dataclass

from allauth.idp.oidc.models import Client, Token, TokenQuerySet

from accounts import eligibility
from accounts.models import Scope, User

# allauth's tokens are 64 random bytes in URL-safe base 64.
_SECRET = re.compile(r"[A-Za-z0-9_-]{86}")


@dataclass(frozen=True)
class Access:
    """What one access token allows."""

    user: User
    scopes: list[str]
    app_id: str


@dataclass(frozen=True)
class Grant:
    """All that one app may do for one person."""

    app: Client
    scopes: list[Scope]


def authenticate(secret: str) -> Access | None:
    if not _SECRET.fullmatch(secret):
        return None
    token = _live().select_related("user").lookup(Token.Type.ACCESS_TOKEN, secret)
    return Access(token.user, token.get_scopes(), token.client_id) if token and token.is_valid() else None


def given_by(user: User) -> list[Grant]:
    held: dict[Client, set[str]] = {}
    tokens = _live().filter(user=user).exclude(type=Token.Type.AUTHORIZATION_CODE)
    for token in tokens.select_related("user", "client__owner").order_by("client__name"):
        if token.is_valid():
            held.setdefault(token.client, set()).update(token.get_scopes())
    return [Grant(app, [scope for scope in Scope if scope in scopes]) for app, scopes in held.items()]


def allows(user: User, app_id: str, scope: Scope) -> bool:
    return any(grant.app.pk == app_id and scope in grant.scopes for grant in given_by(user))


def holder_of(secret: str) -> int | None:
    """The account behind a live code or token."""
    user_id: int | None = (
        _live().by_value(secret).filter(type__in=Token.Type.values).values_list("user", flat=True).first()
    )
    return user_id


def revoke(user: User, client_id: str) -> bool:
    """Deletes the app's codes and tokens.

    The token endpoint takes the same lock, so no refresh can slip past.
    """
    with eligibility.locked(user.pk):
        deleted, _ = Token.objects.filter(user=user, client=client_id).delete()
    return bool(deleted)


def forget_expired(user_id: int) -> None:
    Token.objects.expired().filter(user=user_id).delete()


def _live() -> TokenQuerySet:
    return Token.objects.valid().filter(client__owner__is_active=True)
