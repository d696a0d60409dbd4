"""Middleware that runs a form's view once, and replays its response, with cookies, if it is sent again.

It must come before the session middleware. A second tap makes the browser discard the first response, so the
replay has to include any new session cookie.
"""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.middleware import Handler
from games.web.forms import STILL_RUNNING_HEADER, answers
from games.web.forms.answers import Answer, Submission

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

# If the process dies while it runs a form, the form can be sent again after this long.
RUNNING_SECONDS = 30
# How long to remember that a form was sent. A phone may reload a tab weeks later.
SPENT_SECONDS = 30 * 86400


def recognises_repeats(view: View) -> View:
    """Exempts a view that detects repeats in the database itself, and can give a fresher response."""
    vars(view)["recognises_repeats"] = True
    return view


def middleware(get_response: Handler) -> Handler:
    def once(request: HttpRequest) -> HttpResponseBase:
        if not _is_form(request):
            return get_response(request)
        submission = Submission.of(request)
        running = f"form-running:{submission.name}"
        if not cache.add(running, 1, RUNNING_SECONDS):
            response = _notice(request, "forms/still_running.html")
            response[STILL_RUNNING_HEADER] = "1"
            return response
        try:
            return _repeat(request, submission) or _run(request, submission, get_response)
        finally:
            cache.delete(running)

    return once


def _is_form(request: HttpRequest) -> bool:
    if request.method != "POST":
        return False
    try:
        view = resolve(request.path_info).func
    except Resolver404:
        return False
    if getattr(view, "csrf_exempt", False) or getattr(view, "recognises_repeats", False):
        return False
    return answers.TOKEN_FIELD in request.POST


def _repeat(request: HttpRequest, submission: Submission) -> HttpResponse | None:
    answer = answers.find(submission)
    spent = cache.get(f"form-spent:{submission.name}")
    # A form is no longer a repeat once the browser has sent a different one. For example, after block,
    # unblock and Back, pressing Block again must block.
    is_repeat = answer and (spent or cache.get(_latest(answer.after[0])) == submission.name)
    if answer and is_repeat and answer.is_for(request):
        return answer.response()
    return _notice(request, "forms/already_sent.html") if spent else None


def _run(request: HttpRequest, submission: Submission, get_response: Handler) -> HttpResponseBase:
    response = get_response(request)
    # Do not store a download, which is too large: its view runs again. Nor store a response to a request that
    # did not pass the CSRF check.
    if not isinstance(response, HttpResponse) or not getattr(request, "csrf_processing_done", False):
        return response
    # A refused form changed nothing and may be retried, unless the request created a guest account.
    if response.status_code >= 400 and settings.SESSION_COOKIE_NAME not in response.cookies:
        return response
    answer = Answer.of(request, response)
    answers.keep(submission, answer)
    cache.set(_latest(answer.after[0]), submission.name, answers.KEPT_SECONDS)
    # Reloading a page that was the response to a POST sends the POST again. Remember this form for longer, or
    # a reload would replace a secret that the page showed, such as a new token.
    if answer.status == 200 and answer.user_id and "HX-Request" not in request.headers:
        cache.set(f"form-spent:{submission.name}", 1, SPENT_SECONDS)
    return response


def _latest(csrf_cookie: str) -> str:
    """The cache key for the name of the last form that a browser sent."""
    return f"form-latest:{hashlib.sha256(csrf_cookie.encode(errors='replace')).hexdigest()}"


def _notice(request: HttpRequest, template: str) -> HttpResponse:
    """Renders without the request, because the session and authentication middleware have not run yet."""
    came_from = request.headers.get("Referer", "")
    back = came_from if url_has_allowed_host_and_scheme(came_from, {request.get_host()}) else "/"
    response = HttpResponse(render_to_string(template, {"back": back}), status=409)
    add_never_cache_headers(response)
    return response
