"""What the pages' script and the service worker ask about this browser's subscription.

These answer in JSON and never redirect, so a login page cannot be taken for success.
"""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.middleware import Handler
from accounts.models import User
from games.domain.refusals import Refusal
from games.models.push import Device
from games.notices.push import delivering, devices, keys, logins
from games.store import lookup


def this_device(request: HttpRequest) -> Device | None:
    if not isinstance(request.user, User) or not request.session.session_key:
        return None
    return request.user.devices.filter(session_key=request.session.session_key).first()


@require_safe
@never_cache
def state(request: HttpRequest) -> HttpResponse:
    return _state(request)


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return JsonResponse({"error": "You have been logged out. Log in, and try again."}, status=403)
    given = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
    login = logins.Login(session_key=request.session.session_key or "")
    try:
        devices.subscribe(request.user, login, user_agent=request.headers.get("User-Agent", ""), **given)
    except Refusal as refusal:
        return JsonResponse({"error": refusal.detail}, status=refusal.status)
    request.session.pop(logins.REMOVED, None)
    return _state(request)


@require_POST
def seen(request: HttpRequest) -> HttpResponse:
    if device := this_device(request):
        delivering.mark_seen(device, lookup.checked_id(request.POST.get("table", "")))
    return HttpResponse(status=204)


def _state(request: HttpRequest) -> HttpResponse:
    user_id, device = request.user.pk, this_device(request)
    awaiting = lookup.seats_to_answer(user_id).values_list("table", flat=True) if user_id else []
    return JsonResponse(
        {
            "user": user_id,
            "key": keys.public_key(),
            "csrf": get_token(request),
            "endpoint": device.endpoint if device else None,
            "removed": request.session.get(logins.REMOVED, False),
            "awaiting": list(awaiting),
        }
    )


def middleware(get_response: Handler) -> Handler:
    """Every login, logout and new password changes the session's key, so this one place sees them all."""

    def follow_session(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        old_key, session = request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.session
        if old_key and session.session_key != old_key:
            logins.follow_session(old_key, session.session_key, session.get(SESSION_KEY))
        return response

    return follow_session
