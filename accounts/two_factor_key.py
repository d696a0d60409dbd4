"""The form that turns on two-factor login."""

from typing import Any

from allauth.core import context
from allauth.mfa.totp import forms
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY


class ActivateForm(forms.ActivateTOTPForm):  # type: ignore[misc]
    """Keeps its secret across reloads: a phone may reload the page while the authenticator app is open."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        session = context.request.session
        shown = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown:
            self.secret = session[SECRET_SESSION_KEY] = shown
