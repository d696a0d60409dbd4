"""The forms that register and change an app."""

from typing import Any

from allauth.idp.oidc.models import Client
from django import forms
from django.db.models import QuerySet

from accounts.oauth import apps, redirects


class AppForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="People see it, with your name, when they are asked.")
    redirect_uris = forms.CharField(
        label="Redirect URIs",
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "spellcheck": "false"}),
        help_text="One a line: https, loopback on any port, or a scheme like org.example.app:/done.",
    )

    def __init__(self, others: QuerySet[Client], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.others = others

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name.isprintable():
            raise forms.ValidationError("A name is one line of ordinary text.")
        # This also stops a reload of the page from registering a second app.
        if self.others.filter(name=name).exists():
            raise forms.ValidationError("You already have an app of that name.")
        return name

    def clean_redirect_uris(self) -> list[str]:
        lines = (line.strip() for line in self.cleaned_data["redirect_uris"].splitlines())
        uris = list(dict.fromkeys(filter(None, lines)))
        if len(uris) > apps.MAX_REDIRECTS:
            raise forms.ValidationError(f"An app has at most {apps.MAX_REDIRECTS} redirect URIs.")
        for uri in uris:
            redirects.validate(uri)
        return list(dict.fromkeys(map(redirects.as_stored, uris)))


class NewAppForm(AppForm):
    kind = forms.ChoiceField(
        label="It runs",
        choices=[
            (Client.Type.PUBLIC.value, "On a phone, a computer or in a browser, with no secret (public)"),
            (Client.Type.CONFIDENTIAL.value, "On a server that can keep a secret (confidential)"),
        ],
        initial=Client.Type.PUBLIC.value,
        widget=forms.RadioSelect,
    )
