"""CORS: a page on any site may call the API with a token, but never with cookies.

When the allowed origin is `*`, a browser withholds the response to any request that carried cookies. The API
ignores cookies in any case. So one fixed policy serves every origin.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": (
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID"
    ),
    "Access-Control-Max-Age": "86400",
}


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(settings.API_CORS_PATHS):
            return get_response(request)
        if request.method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in request.META:
            response: HttpResponseBase = HttpResponse(status=204, headers=PREFLIGHT)
        else:
            response = get_response(request)
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "ETag, Location, Retry-After, WWW-Authenticate"
        return response

    return respond
