"""Where Kingpost departs from allauth's two-factor login."""

import qrcode
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from qrcode.image.svg import SvgPathFillImage

from accounts.models import User


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        # With an unverified address and a second factor, an account could hold someone else's address for ever.
        "add_email_blocked": "Turn off two-factor login first, and on again once the new address is verified.",
        "unverified_email": "Verify your address before you turn on two-factor login.",
        "incorrect_code": "That code is wrong, or has been used.",
    }

    def get_totp_label(self, user: User) -> str:
        return f"{user.username}@{settings.KINGPOST_SITE_HOST}"

    def build_totp_svg(self, url: str) -> str:
        """On white: allauth's is transparent, which no camera can read on a dark page."""
        return str(qrcode.make(url, image_factory=SvgPathFillImage).to_string(encoding="unicode"))
