"""The stored side of accounts."""

from accounts.models.token import Scope, Token
from accounts.models.user import MailMode, User

__all__ = ["MailMode", "Scope", "Token", "User"]
