"""The forms that change an account's address and password."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import addresses, alerts
from accounts.models import Token, User


class AddressForm(allauth.AddEmailForm):  # type: ignore[misc]
    """Asks for the password, since whoever holds the address can reset it."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.user.password and self.user.has_usable_password()):
            del self.fields["password"]

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")

    def save(self, request: HttpRequest) -> Any:
        alerts.send(self.user, alerts.ADDRESS_ASKED.format(address=self.cleaned_data["email"]))
        return super().save(request)


class ResetRequestForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    users: list[User]

    def clean_email(self) -> str:
        address: str = super().clean_email()
        self.users = [user for user in self.users if addresses.may_reset(user, address)]
        return address


class _OffersToRevoke(forms.Form):
    """A new password ends sessions and apps. Tokens may be running a bot, so they end only if asked."""

    user: User | None

    revoke_tokens = forms.BooleanField(
        label="Also revoke all my API tokens",
        help_text="Your bot accounts' tokens go too. Do this if someone else may have used your account.",
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer = self.fields.pop("revoke_tokens")
        if self.user and self._tokens().exists():
            self.fields["revoke_tokens"] = offer

    def _tokens(self) -> QuerySet[Token]:
        return Token.objects.filter(Q(user=self.user) | Q(user__owner=self.user))

    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.cleaned_data.get("revoke_tokens"):
            self._tokens().delete()


class ChangePasswordForm(_OffersToRevoke, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(_OffersToRevoke, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass
