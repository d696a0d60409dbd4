"""Exporting one's data, and deleting one's account."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from games.models.exports import Export
from games.services.people import deletion, exports, large_exports
from games.web.people.access import me

SECONDS_BETWEEN_EXPORTS = 60
# How many downloads are allowed within that time. It is more than one because after several taps a browser
# keeps only the last response.
DOWNLOADS_AT_A_TIME = 5


class DeletionForm(forms.Form):
    name = forms.CharField(label="Your name, to confirm", widget=forms.TextInput({"autocomplete": "off"}))
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user
        if not (user.password and user.has_usable_password()):
            del self.fields["password"]

    def clean_name(self) -> None:
        if self.user not in User.objects.answering_to(self.cleaned_data["name"]):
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
        return render(request, "account_data/page.html", {"form": form, "export": large_exports.find(user)})
    deletion.delete_account(user)
    auth.logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("home")


@login_required
@require_POST
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    user = me(request)
    prepared = large_exports.find(user)
    if prepared and prepared.status == Export.Status.READY and "again" not in request.POST:
        # Another request may have replaced the export since the query above.
        with suppress(Export.DoesNotExist):
            return _download(request, lambda: large_exports.read(prepared))
    if prepared or exports.is_large(user):
        large_exports.ask(user)
        return redirect("account-data")
    # Build the whole export before responding, so that a failure gives an error page and never half a file.
    return _download(request, lambda: [part.encode() for part in exports.export(user)])


@login_required
@require_safe
@never_cache
def export_progress(request: HttpRequest) -> HttpResponse:
    """The export's status, or 204 while it is being built, so that a screen reader does not repeat it."""
    prepared = large_exports.find(me(request))
    if prepared and prepared.status == Export.Status.WORKING:
        return HttpResponse(status=204)
    return render(request, "account_data/export.html", {"export": prepared})


def _download(request: HttpRequest, parts: Callable[[], Iterable[bytes]]) -> HttpResponseBase:
    user = me(request)
    places = (f"export:{user.pk}:{place}" for place in range(DOWNLOADS_AT_A_TIME))
    if not any(cache.add(place, True, SECONDS_BETWEEN_EXPORTS) for place in places):
        messages.error(request, "You have just downloaded your data several times. Wait a minute.")
        return redirect("account-data")
    disposition = content_disposition_header(as_attachment=True, filename=f"kingpost-{user.username}.json")
    return StreamingHttpResponse(parts(), "application/json", headers={"Content-Disposition": disposition})
