"""The settings pages that allauth does not give: time zone and API tokens."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import time_zones, tokens
from accounts.forms import TimeZoneForm, TokenForm
from accounts.models import User


@login_required
def time_zone(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = TimeZoneForm(
        request.POST if request.method == "POST" else None, initial={"time_zone": user.time_zone}
    )
    if form.is_valid():
        time_zones.change(user, form.cleaned_data["time_zone"])
        messages.success(request, "Your time zone is saved.")
        return redirect("accounts:settings")
    return render(request, "accounts/time_zone.html", {"form": form})


@never_cache
@login_required
def token_list(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/tokens.html", token_panel(request, cast(User, request.user)))


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_and_say(request, cast(User, request.user), token_id)
    return redirect("accounts:tokens")


def token_panel(request: HttpRequest, holder: User) -> dict[str, Any]:
    """Handles the token form. A new secret is shown in the POST's response, to keep it out of the session."""
    form = TokenForm(holder, request.POST if request.method == "POST" else None)
    secret = None
    if form.is_valid():
        try:
            _, secret = tokens.issue(
                holder, form.cleaned_data["name"], form.cleaned_data["scopes"], form.expires_at()
            )
        except tokens.TooManyTokens as error:
            form.add_error(None, str(error))
        else:
            form = TokenForm(holder)
    return {"form": form, "secret": secret, "tokens": holder.tokens.order_by("-pk")}


def revoke_and_say(request: HttpRequest, holder: User, token_id: int) -> None:
    if tokens.revoke(holder, token_id):
        messages.success(request, "The token is revoked.")
    else:
        messages.info(request, "You have no such token. It may have been revoked already.")
