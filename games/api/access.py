"""Who is calling. The API never reads cookies."""

from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import credentials
from accounts.models import User
from games.api.throttle import count_stranger


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Any] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "")
        scheme, _, secret = header.strip().partition(" ")
        if scheme.lower() == "bearer" and (token := credentials.authenticate(secret.strip())):
            return token.user, token
        count_stranger(request)
        if header:
            raise AuthenticationFailed("That token is unknown, expired or revoked.")
        return None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def caller(request: Request) -> User:
    assert isinstance(request.user, User)
    return request.user
