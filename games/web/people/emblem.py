"""The "Emblem" settings: the shield beside my name."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.emblems import Emblem
from games.web.common import portraits
from games.web.people.access import me

CHOICES = [("", "Initial"), *Emblem.choices]


class EmblemForm(forms.Form):
    emblem = forms.ChoiceField(
        choices=CHOICES, required=False, error_messages={"invalid_choice": "Choose one of these emblems."}
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def emblem(request: HttpRequest) -> HttpResponse:
    user = me(request)
    form = EmblemForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user.emblem = form.cleaned_data["emblem"]
        user.save(update_fields=["emblem"])
        messages.success(request, "Your emblem is saved.")
        return redirect("emblem")
    emblems = [(value, label, portraits.of_person(user.username, value)) for value, label in CHOICES]
    context = {"form": form, "emblems": emblems}
    return render(request, "people/emblem.html", context, status=400 if form.errors else 200)
