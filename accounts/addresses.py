"""Which of a person's addresses may be sent mail, and what an address entitles its holder to."""

from typing import Any

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address
from django.core.validators import validate_email
from django.db.models import QuerySet

from accounts.models import User

MAX_LENGTH = 254
_MOST_CLAIMS = 3


def validate_address(address: str) -> None:
    """Django's validation, also refusing addresses that do not fit the column or a mail header."""
    if len(address) > MAX_LENGTH:
        raise ValidationError(f"An email address has at most {MAX_LENGTH} characters.", code="max_length")
    validate_email(address)
    invalid = ValidationError(validate_email.message, code="invalid")
    if not address.isprintable():
        raise invalid
    try:
        sanitize_address(address, "utf-8")
    except ValueError as error:
        raise invalid from error


def verified_address(user: User) -> str | None:
    """Where mail for this person goes. During a change of address that is still the old one."""
    if not user.is_active:
        return None
    verified = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary", "-pk")
    address: str | None = verified.values_list("email", flat=True).first()
    return address


def may_reset(user: User, address: str) -> bool:
    """Whether a password reset may go to this address.

    If the account has a verified address, only that one will do: any other may be a typo that belongs to a
    stranger.
    """
    if verified := verified_address(user):
        return verified.lower() == address.lower()
    typed = user.email.lower() == address.lower() or _claims(address).filter(user=user).exists()
    return user.is_active and typed and not is_taken(address)


def may_verify(visitor: object, user: User) -> bool:
    """Whether this visitor may use a verification link.

    Changing a verified address also needs the owner to be logged in, since a stranger may have received the
    link.
    """
    return visitor == user or not EmailAddress.objects.filter(user=user, verified=True).exists()


def is_taken(address: str) -> bool:
    """Whether an account has verified this address. Unverified ones do not count, as anyone can type one."""
    return _claims(address).filter(verified=True).exists()


def is_crowded(address: str) -> bool:
    """Whether a login by this address would have to try the passwords of too many accounts."""
    return _claims(address).count() > _MOST_CLAIMS and not is_taken(address)


def _claims(address: str) -> QuerySet[Any]:
    claims: QuerySet[Any] = EmailAddress.objects.filter(email=address.lower())
    return claims
