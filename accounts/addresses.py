"""Which of a person's addresses may be sent mail."""

from allauth.account.models import EmailAddress

from accounts.models import User


def verified_address(user: User) -> str | None:
    """Where mail for this person goes. During a change of address that is still the old one."""
    if not user.is_active:
        return None
    verified = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary", "-pk")
    address: str | None = verified.values_list("email", flat=True).first()
    return address
