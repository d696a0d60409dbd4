"""The stored side of accounts."""

from accounts.models.guest import GuestPass
from accounts.models.mail import AccountMail
from accounts.models.signup_link import SignupLink
from accounts.models.token import Scope, Token
from accounts.models.user import MailMode, User

__all__ = ["AccountMail", "GuestPass", "MailMode", "Scope", "SignupLink", "Token", "User"]
