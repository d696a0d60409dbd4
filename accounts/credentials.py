"""Authenticating a bearer token, which is either a personal API token or an app's OAuth token."""

from accounts import tokens
from accounts.models import Token
from accounts.oauth import grants


def authenticate(secret: str) -> Token | grants.Access | None:
    """One query at most, as the two kinds of secret differ in form. Safe for any text."""
    return tokens.authenticate(secret) or grants.authenticate(secret)
