"""The endpoints that programs call themselves, for tokens and device codes. None reads a cookie."""

import re
from base64 import b64decode
from collections.abc import Callable
from functools import wraps

from allauth.core import ratelimit
from allauth.idp.oidc import views as allauth
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from accounts import eligibility, tokens
from accounts.models import Scope
from accounts.oauth import devices, grants, parameters

View = Callable[[HttpRequest], HttpResponse]

_CLIENT = ("client_id", "client_secret")
_GRANTS = {
    "authorization_code": ("code", "code_verifier", "redirect_uri"),
    "refresh_token": ("refresh_token",),
    devices.GRANT: ("device_code", "client_id"),
}
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Expose-Headers": "Retry-After",
    "Allow": "OPTIONS, POST",
    "Cache-Control": "no-store",
}


def _endpoint(*names: str) -> Callable[[View], View]:
    """Allows any origin, applies a rate limit, and passes the view only these parameters."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def answer(request: HttpRequest) -> HttpResponse:
            response = _refusal(request, names) or view(request)
            for name, value in _HEADERS.items():
                response[name] = value
            return response

        return answer

    return decorate


def _refusal(request: HttpRequest, names: tuple[str, ...]) -> HttpResponse | None:
    if request.method == "OPTIONS":
        return HttpResponse(status=204)
    if request.method != "POST":
        return _error("invalid_request", "Use POST.", 405)
    if not ratelimit.consume(request, action="oauth_token"):
        return _busy()
    if request.content_type != "application/x-www-form-urlencoded":
        return _error("invalid_request", "Send the body as application/x-www-form-urlencoded.")
    if not _is_readable(request.headers.get("Authorization")):
        return _error("invalid_client", "Authorization must be Basic, with the client id and secret.", 401)
    try:
        fields = parameters.known(request.POST, (*_CLIENT, *names))
    except parameters.BadParameter as error:
        return _error("invalid_request", str(error))
    _read_basic_without_secret(request, fields)
    request.POST = fields  # type: ignore[assignment]
    request.GET, request.META["QUERY_STRING"] = QueryDict(), ""
    return None


def _read_basic_without_secret(request: HttpRequest, fields: QueryDict) -> None:
    """Some libraries name a public app by Basic with an empty secret. allauth looks for it in the body."""
    if authorization := request.headers.get("Authorization"):
        client_id, _, secret = b64decode(authorization.partition(" ")[2]).decode().partition(":")
        if not secret and fields.setdefault("client_id", client_id) == client_id:
            del request.META["HTTP_AUTHORIZATION"]
            # Django caches `request.headers`, so clear that too.
            del request.headers


def _is_readable(authorization: str | None) -> bool:
    if authorization is None:
        return True
    scheme, _, encoded = authorization.partition(" ")
    try:
        return scheme.lower() == "basic" and bool(re.fullmatch(rb"[\w-]+:[\w-]*", b64decode(encoded)))
    except ValueError:
        return False


def _busy() -> HttpResponse:
    response = _error("temporarily_unavailable", "Too many requests from this address.", 429)
    response["Retry-After"] = 60
    return response


def _error(code: str, words: str, status: int = 400) -> HttpResponse:
    return JsonResponse({"error": code, "error_description": words}, status=status)


@_endpoint("grant_type", "scope", *(name for names in _GRANTS.values() for name in names))
def token(request: HttpRequest) -> HttpResponse:
    needed = _GRANTS.get(request.POST.get("grant_type", ""))
    if needed is None:
        return _error("unsupported_grant_type", f"grant_type must be one of: {', '.join(_GRANTS)}.")
    if missing := [name for name in needed if name not in request.POST]:
        return _error("invalid_request", f"{missing[0]} is missing.")
    if request.POST["grant_type"] == devices.GRANT:
        return _device_token(str(request.POST["client_id"]), str(request.POST["device_code"]))
    # Looked up first, so that a made-up grant never takes a lock.
    user_id = grants.holder_of(str(request.POST[needed[0]]))
    if user_id is None:
        return _error("invalid_grant", f"That {needed[0]} is unknown, expired, used or revoked.")
    with eligibility.locked(user_id):
        grants.forget_expired(user_id)
        response: HttpResponse = allauth.token(request)
    return response


def _device_token(client_id: str, code: str) -> HttpResponse:
    try:
        issued, secret = devices.collect(client_id, code)
    except devices.NoToken as refusal:
        return _error(refusal.code, str(refusal))
    return JsonResponse({"access_token": secret, "token_type": "Bearer", "scope": " ".join(issued.scopes)})


@_endpoint("scope")
def device_code(request: HttpRequest) -> HttpResponse:
    client_id, scopes = request.POST.get("client_id", ""), request.POST.get("scope", Scope.READ).split(" ")
    if not devices.CLIENT_ID.fullmatch(client_id):
        return _error(
            "invalid_request", "client_id must be a short name for your program, such as my-client."
        )
    if not set(scopes) <= set(Scope.values):
        return _error("invalid_scope", "scope must be some of read, play and manage, with a space between.")
    begun = ratelimit.consume(request, action="oauth_device") and devices.begin(client_id, scopes)
    if not begun:
        return _busy()
    login, code = begun
    page = settings.KINGPOST_SITE_URL + reverse("idp:oidc:device_authorization")
    return JsonResponse(
        {
            "device_code": code,
            "user_code": login.user_code,
            "verification_uri": page,
            "verification_uri_complete": f"{page}?code={login.user_code}",
            "expires_in": devices.LIFETIME_SECONDS,
            "interval": devices.INTERVAL_SECONDS,
        }
    )


@_endpoint("token")
def revoke(request: HttpRequest) -> HttpResponse:
    if personal := tokens.authenticate(request.POST.get("token", "")):
        tokens.revoke(personal.user, personal.pk)
        return HttpResponse()
    response: HttpResponse = allauth.revoke(request)
    return response
