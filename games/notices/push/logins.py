"""Tying a device to the login that added it, so that the next person to use it gets none of the notices."""

from dataclasses import dataclass

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore

from accounts.models import Scope
from accounts.oauth import grants
from games.models.push import Device

# Set in a session whose device was removed from elsewhere, so that its pages do not subscribe again.
REMOVED = "push_removed"


@dataclass(frozen=True)
class Login:
    """Exactly one of these is set."""

    session_key: str = ""
    token_id: int | None = None
    app_id: str | None = None


def is_alive(device: Device) -> bool:
    """A session also ends, with no request from its browser, by expiry or by a new password."""
    user = device.user
    if device.app_id:
        return grants.allows(user, device.app_id, Scope.MANAGE)
    if device.token:
        return not device.token.expired
    session = SessionStore(device.session_key)
    same_password = session.get(HASH_SESSION_KEY) == user.get_session_auth_hash()
    return same_password and session.get(SESSION_KEY) == str(user.pk)


def follow_session(old_key: str, new_key: str | None, user_id: str | None) -> None:
    """A browser's session has a new key, or none. Its device stays only if its owner is still logged in."""
    devices = Device.objects.filter(session_key=old_key)
    if not old_key.isalnum() or not devices.exists():
        return
    if new_key and user_id:
        devices.filter(user=int(user_id)).update(session_key=new_key)
    devices.delete()


def mark_removed(device: Device) -> None:
    session = SessionStore(device.session_key)
    if session.get(SESSION_KEY):
        session[REMOVED] = True
        session.save()
