"""Blocking from a profile, and the list of blocked people in settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.domain.refusals import Refusal
from games.services.people import blocks
from games.web.people.access import me, person_or_404


@require_safe
@never_cache
@login_required
def block_list(request: HttpRequest) -> HttpResponse:
    listed = blocks.blocks_by(me(request)).order_by("-pk")
    return render(request, "people/blocks.html", {"people": [block.blocked for block in listed]})


@require_POST
def set_block(request: HttpRequest, name: str, blocked: bool) -> HttpResponse:
    person = person_or_404(name)
    back = reverse("blocks") if "from_list" in request.POST else reverse("profile", args=[person.username])
    if not request.user.is_authenticated:
        return redirect_to_login(back)
    try:
        (blocks.block if blocked else blocks.unblock)(me(request), person)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(request, f"You have {'blocked' if blocked else 'unblocked'} {person.username}.")
    return redirect(back)
