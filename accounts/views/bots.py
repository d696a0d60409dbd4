"""The settings pages for a person's bot accounts and their tokens."""

from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import bots, eligibility, names
from accounts.forms import NameField
from accounts.models import User
from accounts.views import settings


class BotForm(forms.Form):
    name = NameField(
        max_length=names.MAX_LENGTH,
        help_text="Others invite it by this name, which cannot be changed.",
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )


@login_required
def bot_list(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = BotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect("accounts:bot", bots.create(user, form.cleaned_data["name"]).pk)
        except forms.ValidationError as error:
            form.add_error("name", error)
        except eligibility.Refused as error:
            form.add_error(None, str(error))
    context = {"form": form, "bots": bots.active(user), "shortfall": eligibility.why_ineligible(user)}
    return render(request, "accounts/bots.html", context | {"most": bots.MAX_BOTS})


@never_cache
@login_required
def one_bot(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = own_bot(request, bot_id)
    return render(request, "accounts/bot.html", {"bot": bot, **settings.token_panel(request, bot)})


@login_required
@require_POST
def revoke_token(request: HttpRequest, bot_id: int, token_id: int) -> HttpResponse:
    settings.revoke_and_say(request, own_bot(request, bot_id), token_id)
    return redirect("accounts:bot", bot_id)


def own_bot(request: HttpRequest, bot_id: int) -> User:
    return get_object_or_404(bots.active(cast(User, request.user)), pk=bot_id)
