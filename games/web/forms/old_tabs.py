"""Forms from a tab that was opened before the latest login."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.views import csrf
from django.views.decorators.cache import never_cache

from accounts.middleware import Handler
from games.web.forms.answers import TOKEN_FIELD

_HALF = CSRF_SECRET_LENGTH // 2
# Django gives this reason only after the request has passed its Origin check.
_OLD_TOKEN = "CSRF token from POST incorrect."


def middleware(get_response: Handler) -> Handler:
    """Gives a person the same CSRF secret at each login in one browser, so that their open tabs still work.

    The first half of the browser's previous secret is kept. The second half is an HMAC of that half and the
    user's id. So a tab of another account is refused, and knowing the previous secret does not reveal the new
    one.
    """

    def keep_secret(request: HttpRequest) -> HttpResponseBase:
        before = request.META.get("CSRF_COOKIE")
        response = get_response(request)
        replaced = before and request.META["CSRF_COOKIE"] != before
        # Only on a redirect: a page has already been rendered with the new secret that Django chose.
        if before and replaced and isinstance(response, HttpResponseRedirect):
            kept = before[:_HALF]
            signed = salted_hmac("kingpost.forms.csrf", f"{kept}:{request.user.pk}", algorithm="sha256")
            request.META["CSRF_COOKIE"] = kept + signed.hexdigest()[:_HALF]
        return response

    return keep_secret


@never_cache
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offers to send one of our own forms again, with what was typed, as whoever is now logged in."""
    ours = request.headers.get("Origin") in (
        settings.KINGPOST_SITE_URL,
        f"{request.scheme}://{request.get_host()}",
    )
    if reason != _OLD_TOKEN or not ours:
        return csrf.csrf_failure(request, reason)
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != TOKEN_FIELD and "password" not in name
    ]
    return render(request, "forms/send_again.html", {"fields": fields}, status=403)
