"""Middleware that sends an API call straight to its route.

The API reads no cookie and draws no page, so sessions, CSRF, messages and the rest would only cost it time.
"""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.urls import Resolver404, resolve
from rest_framework.views import APIView

from accounts.middleware import Handler

PREFIX = "/api"


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(f"{PREFIX}/v1/"):
            return get_response(request)
        try:
            match = resolve(request.path_info.removeprefix(PREFIX), "games.api.urls")
        except Resolver404:
            return get_response(request)
        if not issubclass(getattr(match.func, "cls", object), APIView):
            return get_response(request)
        # Refuses a host that is not in ALLOWED_HOSTS.
        request.get_host()
        response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
        if isinstance(response, SimpleTemplateResponse):
            response.render()
        if isinstance(response, HttpResponse):
            response.setdefault("Content-Length", str(len(response.content)))
        return response

    return respond
