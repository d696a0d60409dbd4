"""Starts a game against bots with one button, with or without an account."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import User
from games.domain.refusals import Refusal
from games.services.people.guests import open_quick_table
from games.web.common import catalogue


@require_POST
def against_bots(request: HttpRequest, slug: str) -> HttpResponse:
    game = catalogue.game_or_404(slug)
    try:
        user = request.user if isinstance(request.user, User) else guests.admit(request)
        return redirect(open_quick_table(user, game))
    except guests.NoGuests as reason:
        messages.warning(request, str(reason))
        return redirect_to_login(reverse("new_table", args=[slug]))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("home")
