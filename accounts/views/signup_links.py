"""Sign-up links: the settings page that makes them, and the address that they lead to."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import eligibility, signup
from accounts.models import User


@never_cache
@login_required
def link_list(request: HttpRequest) -> HttpResponse:
    if not signup.by_invitation():
        raise Http404
    user = cast(User, request.user)
    if request.method == "POST":
        try:
            signup.make_link(user)
        except eligibility.Refused as error:
            messages.error(request, str(error))
        return redirect("accounts:signup_links")
    links = list(signup.counted_links(user).select_related("used_by"))
    context = {
        "links": links,
        "left": max(settings.KINGPOST_SIGNUP_LINKS - len(links), 0),
        "days": signup.ALLOWANCE_DAYS,
        "shortfall": eligibility.why_ineligible(user),
    }
    return render(request, "accounts/signup_links.html", context)


@login_required
@require_POST
def withdraw(request: HttpRequest, link_id: int) -> HttpResponse:
    deleted, _ = cast(User, request.user).signup_links.filter(pk=link_id, used_at=None).delete()
    messages.info(request, "The link is withdrawn." if deleted else "That link is already used or withdrawn.")
    return redirect("accounts:signup_links")


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    if signup.by_invitation() and not signup.remember_link(request, code):
        return render(request, "account/signup_closed.html", {"dead_link": True}, status=404)
    return redirect("account_signup")
