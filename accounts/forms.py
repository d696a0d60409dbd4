"""The forms for getting in and for the settings pages."""

from datetime import datetime, timedelta
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import setup_user_email
from allauth.core import context
from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import addresses, guests, names, zones
from accounts.models import Scope, Token, User

_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


class NameField(forms.CharField):
    """Cleans a name before measuring it, since an accent may come as a character of its own."""

    def to_python(self, value: Any) -> str:
        return names.clean(super().to_python(value) or "")


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.Field(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        plain = self.fields["username"]
        self.fields["username"] = NameField(label=plain.label, widget=plain.widget)
        self.fields["username"].widget.attrs.update(_AS_TYPED)
        if (guest := guests.guest_of(context.request)) and guests.chose_name(guest):
            self.initial.setdefault("username", guest.username)
        self.fields["username"].help_text = f"2 to {names.MAX_LENGTH} letters, digits, dashes or underscores."
        self.fields["email"].help_text = "For mail on your turn. Other players never see it."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def save(self, request: HttpRequest) -> Any:
        """A guest's account becomes the new one, so all that they had is kept."""
        with transaction.atomic():
            guest = guests.guest_of(request)
            if guest and (user := guests.promote(guest)):
                get_adapter(request).save_user(request, user, self)
                setup_user_email(request, user, [])
                return user
        return super().save(request)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(label="Username or email", max_length=addresses.MAX_LENGTH)
        self.fields["login"].widget.attrs = {"autocomplete": "username", **_AS_TYPED}
        self.fields["password"].widget.attrs.pop("placeholder", None)

    def clean_login(self) -> str:
        """The name as it is stored, so that every way to type it shares one limit on wrong passwords."""
        typed: str = super().clean_login()
        return User.objects.answering_to(typed).values_list("username", flat=True).first() or typed


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        choices=zones.zone_choices,
        help_text="Deadlines on pages and in mail are shown in this zone.",
        error_messages={"invalid_choice": zones.UNKNOWN},
    )


class TokenForm(forms.Form):
    name = forms.CharField(max_length=Token.NAME_LENGTH, help_text="What will use it, such as “phone app”.")
    scopes = forms.MultipleChoiceField(
        label="It may",
        choices=[
            (Scope.READ.value, "Read: see your tables and hands"),
            (Scope.PLAY.value, "Play: open and join tables, and move"),
            (Scope.MANAGE.value, "Manage: change your account, where the API allows it"),
        ],
        initial=Scope.values,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )
    days = forms.TypedChoiceField(
        label="Expires",
        choices=[("", "Never"), (7, "In a week"), (30, "In 30 days"), (90, "In 90 days"), (365, "In a year")],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name.isprintable():
            raise forms.ValidationError("A name is one line of ordinary text.")
        # This also stops a reload of the page from making a second token.
        if self.user.tokens.filter(name=name).exists():
            raise forms.ValidationError("You already have a token of that name.")
        return name

    def expires_at(self) -> datetime | None:
        days = self.cleaned_data["days"]
        return timezone.now() + timedelta(days=days) if days else None
