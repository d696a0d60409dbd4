"""Security alerts: mail to the verified address when the password, address or second factor changes."""

from accounts import outbox
from accounts.addresses import verified_address
from accounts.models import User

ADDRESS_ASKED = (
    "Someone asked to change your account's address to {address}. It changes once that is verified."
)
ADDRESS_CHANGED = "Your account's address was changed to {address}. Mail no longer comes here."
TWO_FACTOR_REMOVED = "The site's operator turned off two-factor login for your account."
_PASSWORD = (
    "Your password was changed. That logged out your other devices and ended the access of your apps. "
    "API tokens and webhooks keep working unless they are revoked."
)

# By the name of the template that allauth asks to send.
FROM_ALLAUTH = {
    "account/email/password_changed": _PASSWORD,
    "account/email/password_reset": _PASSWORD,
    "account/email/password_set": _PASSWORD,
    "mfa/email/totp_activated": "Two-factor login was turned on for your account.",
    "mfa/email/totp_deactivated": "Two-factor login was turned off for your account.",
    "mfa/email/recovery_codes_generated": "New recovery codes were made. The old ones no longer work.",
}


def send(user: User, text: str) -> None:
    """Sends an alert, regardless of the person's mail settings."""
    if address := verified_address(user):
        outbox.add(user, outbox.Kind.ALERT, address, text)
