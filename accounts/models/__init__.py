"""The stored side of accounts."""

from accounts.models.guest import GuestPass
from accounts.models.token import Scope, Token
from accounts.models.user import MailMode, User

__all__ = ["GuestPass", "MailMode", "Scope", "Token", "User"]
