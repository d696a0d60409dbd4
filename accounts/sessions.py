"""Reads a page's session and its user with plain SQL. The ORM's two queries were a tenth of a page's CPU."""

from typing import Any

from allauth.account import auth_backends
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import sql
from accounts.models import User

# A session names the backend that logged it in, and Django ends one whose backend is not in the settings.
_EARLIER_BACKEND = "allauth.account.auth_backends.AuthenticationBackend"


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        user = next(iter(sql.select(User, "id = %s", [user_id])), None)
        return user if user and self.user_can_authenticate(user) else None


# The class's name is part of the salt that signs a session, so it must stay the same as Django's.
class SessionStore(db.SessionStore):
    _session_key: str | None

    def load(self) -> dict[str, Any]:
        found = sql.select(Session, "session_key = %s", [self.session_key])
        if not found or found[0].expire_date <= timezone.now():
            # Otherwise a visitor could choose their next session's key.
            self._session_key = None
            return {}
        data = self.decode(found[0].session_data)
        if data.get(BACKEND_SESSION_KEY) == _EARLIER_BACKEND:
            data[BACKEND_SESSION_KEY] = f"{__name__}.{AuthenticationBackend.__name__}"
        return data
