"""Which of a person's addresses may be sent mail."""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address
from django.core.validators import validate_email

from accounts.models import User

MAX_LENGTH = 254


def validate_address(address: str) -> None:
    """Django's check, less the addresses that it passes but no column or mail header can hold."""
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
