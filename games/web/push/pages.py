"""The notification settings: my devices, what is pushed, and quiet hours. Guests have this page too."""

from dataclasses import replace
from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import User
from games.domain.refusals import Invalid, Refusal
from games.models.push import Topic
from games.notices.email import preferences
from games.notices.push import devices, topics
from games.web.mail.form import hour_field
from games.web.push.subscription import this_device


class PushForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label="Notify me when", choices=Topic.choices, required=False, widget=forms.CheckboxSelectMultiple
    )
    quiet_from = hour_field("Quiet from")
    quiet_until = hour_field("Quiet until", "Notifications and mail wait until your quiet hours end.")


@never_cache
@login_required
def notification_settings(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if "device" in request.POST:
        return _act_on_device(request, user)
    initial = {
        "topics": topics.wanted_by(user),
        "quiet_from": user.quiet_from,
        "quiet_until": user.quiet_until,
    }
    form = PushForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        quiet = {name: form.cleaned_data[name] for name in ("quiet_from", "quiet_until")}
        try:
            preferences.set_preferences(user, replace(preferences.preferences_of(user), **quiet))
        except Invalid as error:
            form.add_error(error.field, error.detail)
        else:
            topics.choose(user, form.cleaned_data["topics"])
            messages.success(request, "Your notification settings are saved.")
            return redirect("push:settings")
    mine = list(devices.owned_by(user))
    testing = user.devices.filter(pushes__isnull=False, pushes__notice=None, pushes__line=None)
    context = {"form": form, "devices": mine, "this_device": this_device(request), "testing": list(testing)}
    return render(request, "push/settings.html", context)


def _act_on_device(request: HttpRequest, user: User) -> HttpResponse:
    try:
        match request.POST.get("action"):
            case "test":
                devices.send_test(user, request.POST["device"])
                messages.success(request, "A test is on its way.")
            case "remove":
                devices.remove(user, request.POST["device"])
                messages.success(request, "That device gets no more notifications.")
            case _:
                raise Invalid("action", "Choose one of the buttons.")
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect("push:settings")
