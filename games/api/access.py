"""Who is calling, and what their token allows. The API never reads cookies."""

from typing import TYPE_CHECKING, Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from accounts import tokens
from accounts.models import Scope, User
from games.refusals import Forbidden

if TYPE_CHECKING:
    from rest_framework.views import APIView


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Any] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, secret = header.strip().partition(" ")
        token = tokens.authenticate(secret.strip()) if scheme.lower() == "bearer" else None
        if token is None:
            raise AuthenticationFailed("That token is unknown, expired or revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasScope(BasePermission):
    """Reading needs `read`. Anything else needs the view's `scope`, which is `play` unless it says."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        token: Any = request.auth
        if token is None:
            raise NotAuthenticated("Send an API token as: Authorization: Bearer TOKEN")
        needed = Scope.READ if request.method in SAFE_METHODS else getattr(view, "scope", Scope.PLAY)
        if needed not in token.scopes:
            raise Forbidden(f"This token lacks the {needed} scope.")
        return True


def caller(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user
