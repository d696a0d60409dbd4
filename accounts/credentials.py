"""What a bearer token stands for, whether a person made it or an app was granted it."""

from accounts import tokens
from accounts.models import Token
from accounts.oauth import grants


def authenticate(secret: str) -> Token | grants.Access | None:
    """One query at most, as the two kinds of secret differ in form. Safe for any text."""
    return tokens.authenticate(secret) or grants.authenticate(secret)
