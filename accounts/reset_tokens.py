"""The token in a password reset link."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.models import EmailAddress

from accounts.addresses import verified_address
from accounts.models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """Voids the links that 0.1.0 made during a change of address, which may have gone to a stranger."""
        value: str = super()._make_hash_value(user, timestamp)
        verified = verified_address(user)
        if verified and EmailAddress.objects.filter(user=user, verified=False).exists():
            return f"{value}|only:{verified}"
        return value
