"""Exporting one's data, and deleting one's account."""

import tempfile

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from games.services import departures, exports
from games.web.people.access import me

SECONDS_BETWEEN_EXPORTS = 60


class DeletionForm(forms.Form):
    name = forms.CharField(label="Your name, to confirm", widget=forms.TextInput({"autocomplete": "off"}))
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user
        if not (user.password and user.has_usable_password()):
            del self.fields["password"]

    def clean_name(self) -> None:
        if self.cleaned_data["name"].lower() != self.user.username.lower():
            raise forms.ValidationError(f"Type {self.user.username} to confirm.")

    def clean_password(self) -> None:
        # Through allauth, so that a wrong guess counts towards the limit on logins.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


@login_required
def account_data(request: HttpRequest) -> HttpResponse:
    user = me(request)
    form = DeletionForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account_data/page.html", {"form": form})
    departures.delete_account(user)
    auth.logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")


@login_required
@require_POST
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    user = me(request)
    if not cache.add(f"export:{user.pk}", 1, SECONDS_BETWEEN_EXPORTS):
        messages.error(request, "You can download your data once a minute. Wait a moment.")
        return redirect("account-data")
    # Written out first, so that a failure is an error page and never half a file.
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    file.writelines(piece.encode() for piece in exports.export(user))
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"kingpost-{user.username}.json")
