"""Kingpost's changes to allauth's two-factor login."""

from typing import Any

import qrcode
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import forms, views
from django.conf import settings
from django.http import HttpRequest, QueryDict
from qrcode.image.svg import SvgPathFillImage

from accounts.models import User


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        # A second factor would let an account hold someone else's address, unverified, for ever.
        "add_email_blocked": "Turn off two-factor login until the new address is verified.",
        "unverified_email": "Verify your address before you turn on two-factor login.",
        "incorrect_code": "That code is wrong, or has been used.",
    }

    def get_totp_label(self, user: User) -> str:
        return f"{user.username}@{settings.KINGPOST_SITE_HOST}"

    def build_totp_svg(self, url: str) -> str:
        """On white: allauth's is transparent, which no camera can read on a dark page."""
        return str(qrcode.make(url, image_factory=SvgPathFillImage).to_string(encoding="unicode"))


class CodeForm(forms.AuthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs = {
            "autocomplete": "one-time-code",
            "inputmode": "numeric",
            "autofocus": True,
        }


class SecondStep(views.AuthenticateView):  # type: ignore[misc]
    form_class = CodeForm

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        # allauth would take a POST with no code for a security key's, though those are not on offer.
        if "code" not in request.POST:
            request.POST = QueryDict("code=")
        super().setup(request, *args, **kwargs)
