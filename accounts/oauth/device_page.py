"""The page where a person enters a terminal program's code, and lets it in or not."""

from typing import Any, cast

from allauth.core.internal import ratelimit
from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import bots, tokens
from accounts.models import Scope, User
from accounts.oauth import devices

NO_SUCH_CODE = "No program is waiting with that code. Check it, or start the program again for a new one."


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=40,
        help_text="Eight letters, such as BCDF-GHJK.",
        widget=forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "characters"}),
    )

    def clean_code(self) -> devices.Login:
        if login := devices.unanswered(self.cleaned_data["code"]):
            return login
        raise forms.ValidationError(NO_SUCH_CODE)


class AnswerForm(forms.Form):
    def __init__(self, user: User, login: devices.Login, data: Any) -> None:
        super().__init__(data)
        self.accounts = {str(account.pk): account for account in (user, *bots.active(user))}
        names = [
            (key, f"{account.username}, {'your bot account' if account.owner_id else 'you'}")
            for key, account in self.accounts.items()
        ]
        self.fields["account"] = forms.ChoiceField(
            label="It acts as",
            choices=names,
            initial=str(user.pk),
            widget=forms.RadioSelect if len(names) > 1 else forms.HiddenInput,
        )
        self.fields["scopes"] = forms.MultipleChoiceField(
            label="It may",
            choices=[(scope.value, scope.meaning) for scope in Scope if scope in login.scopes],
            initial=list(login.scopes),
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose at least one, or refuse."},
        )

    def clean_account(self) -> User:
        account = self.accounts[self.cleaned_data["account"]]
        if account.tokens.count() >= tokens.MAX_TOKENS:
            self.add_error(None, tokens.FULL)
        return account


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def device(request: HttpRequest) -> HttpResponse:
    asking = CodeForm(request.GET if "code" in request.GET else None)
    # allauth's public `consume` never counts a GET, and a code comes in one.
    if asking.is_bound and not ratelimit.consume(
        request, app="allauth.account", action="oauth_device_code", limit_get=True
    ):
        return cast(HttpResponse, ratelimit.respond_429(request))
    if not asking.is_valid():
        return render(request, "accounts/device/code.html", {"form": asking})
    login = asking.cleaned_data["code"]
    form = AnswerForm(cast(User, request.user), login, request.POST if request.method == "POST" else None)
    if request.POST.get("action") == "refuse":
        account, answer = None, devices.Answer()
    elif form.is_valid():
        account = form.cleaned_data["account"]
        answer = devices.Answer(account.pk, tuple(form.cleaned_data["scopes"]))
    else:
        return render(request, "accounts/device/ask.html", {"form": form, "login": login})
    if not devices.answer(login, answer):
        return render(request, "accounts/device/code.html", {"form": CodeForm(request.GET)})
    return render(request, "accounts/device/answered.html", {"login": login, "account": account})
