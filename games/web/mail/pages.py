"""The mail settings page, the unsubscribe page and the calendar feed. No GET changes anything."""

from dataclasses import replace
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.models.user import MailMode
from games.domain.refusals import Invalid
from games.notices import calendar
from games.notices.email import preferences
from games.store import mail_addresses
from games.web.mail.form import MailForm


@never_cache
@login_required
def mail_settings(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = MailForm(request.POST if request.method == "POST" else None, preferences.preferences_of(user))
    if form.is_valid():
        try:
            preferences.set_preferences(user, form.wanted())
        except Invalid as error:
            form.add_error(error.field, error.detail)
        else:
            messages.success(request, "Your mail settings are saved.")
            return redirect("mail:settings")
    context = {"form": form, "reach": mail_addresses.mail_status(user), "calendar_url": calendar.url_of(user)}
    return render(request, "mail/pages/settings.html", context)


@login_required
@require_POST
def try_again(request: HttpRequest) -> HttpResponse:
    mail_addresses.try_again(cast(User, request.user))
    messages.success(request, "Your next mail will go to that address as usual.")
    return redirect("mail:settings")


@login_required
@require_POST
def change_calendar(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if "off" in request.POST:
        calendar.turn_off(user)
        messages.success(request, "Your calendar link no longer works.")
    else:
        calendar.reset(user)
        messages.success(request, "Your new calendar link is below. No earlier one works.")
    return redirect("mail:settings")


# One-click unsubscribe (RFC 8058): the mail provider posts without cookies and must not be redirected. The
# token in the URL authorises the request.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    reader = preferences.unsubscriber(token)
    if reader is None:
        return render(request, "mail/pages/unsubscribe.html", status=404)
    one_click = request.POST.get("List-Unsubscribe") == "One-Click"
    mode = MailMode.NONE.value if one_click else request.POST.get("mail_mode", "")
    # A link scanner that submits the form presses no button, and so names no mode.
    done = mode in (MailMode.NONE, MailMode.WARNINGS)
    if done:
        preferences.set_preferences(reader, replace(preferences.preferences_of(reader), mail_mode=mode))
    status = 400 if request.method == "POST" and not done else 200
    return render(request, "mail/pages/unsubscribe.html", {"reader": reader, "done": done}, status=status)


@never_cache
@require_safe
def deadlines(request: HttpRequest, key: str) -> HttpResponse:
    owner = calendar.owner_of(key)
    if owner is None:
        raise Http404
    return HttpResponse(
        calendar.feed(owner, timezone.now()),
        content_type="text/calendar; charset=utf-8",
        headers={"X-Robots-Tag": "noindex"},
    )
