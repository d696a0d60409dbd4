"""Listing and adding webhooks, and one webhook with its log and its buttons."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import User
from games.domain.refusals import Invalid, NotFound, Refusal
from games.models import Notice
from games.models.webhooks import LONGEST_URL, Webhook
from games.notices.webhooks import bodies, delivering, managing
from games.web.common.refusals import show_on


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=LONGEST_URL,
        widget=forms.URLInput,
        help_text="Your program's address, or the one that Discord or Slack gave you for a channel.",
    )
    shape = forms.ChoiceField(
        label="Send as", choices=[("", "Whatever suits the address"), *Webhook.Shape.choices], required=False
    )
    types = forms.MultipleChoiceField(
        label="Send when",
        choices=[(kind, words.capitalize()) for kind, words in bodies.WORDS.items()],
        initial=[Notice.Kind.INVITED, Notice.Kind.YOUR_TURN, Notice.Kind.LAST_WARNING, Notice.Kind.GAME_OVER],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )


@never_cache
@login_required
def webhook_list(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            webhook = managing.add(user, **form.cleaned_data)
        except Refusal as refusal:
            show_on(form, refusal)
        else:
            messages.success(request, "The webhook is added. Send a test to check it.")
            return redirect("webhook", webhook.pk)
    return render(request, "webhooks/list.html", {"form": form, "webhooks": managing.owned_by(user)})


@never_cache
@login_required
def one_webhook(request: HttpRequest, webhook_id: str) -> HttpResponse:
    user = cast(User, request.user)
    try:
        if request.method == "POST":
            return _act(request, user, webhook_id)
        webhook = managing.find(user, webhook_id)
    except NotFound:
        raise
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("webhook", webhook_id)
    context = {
        "webhook": webhook,
        "occasions": [bodies.WORDS.get(kind, kind) for kind in webhook.types],
        "deliveries": delivering.log(webhook),
    }
    return render(request, "webhooks/one.html", context)


def _act(request: HttpRequest, user: User, webhook_id: str) -> HttpResponse:
    match request.POST.get("action"):
        case "delete":
            managing.remove(user, webhook_id)
            messages.success(request, "The webhook is deleted.")
            return redirect("webhooks")
        case "test":
            managing.send_test(user, webhook_id)
            messages.success(request, "A test is on its way. Reload this page to see how it went.")
        case "on" | "off" as state:
            managing.switch(user, webhook_id, active=state == "on")
            messages.success(request, f"The webhook is switched {state}.")
        case _:
            raise Invalid("action", "Choose one of the buttons.")
    return redirect("webhook", webhook_id)
