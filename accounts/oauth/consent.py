"""The page where a person lets an app act for them."""

import re
from typing import Any
from urllib.parse import urlsplit

from allauth.core import ratelimit
from allauth.idp.oidc.views import AuthorizationView
from csp.decorators import csp_update
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Scope
from accounts.oauth import apps, parameters, redirects

_ASKED = (
    *("client_id", "redirect_uri", "response_type", "scope", "state"),
    *("code_challenge", "code_challenge_method"),
)


class _Consent(AuthorizationView):  # type: ignore[misc]
    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        scopes = form.fields["scopes"]
        scopes.label = "It may"
        scopes.choices = [(scope.value, scope.meaning) for scope in Scope if scope in scopes.initial]
        scopes.error_messages["required"] = "Choose at least one, or refuse."
        return form


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def authorize(request: HttpRequest) -> HttpResponseBase:
    """The form posts to the same address, so the request is checked again when it is answered."""
    try:
        asked = parameters.known(request.GET, _ASKED)
    except parameters.BadParameter as error:
        return _faulty(request, str(error))
    app, uri = apps.usable(asked.get("client_id", "")), asked.get("redirect_uri", "")
    if app is None:
        return _faulty(request, "No app has that client_id. It may have been deleted.")
    if not redirects.is_registered(uri, app.get_redirect_uris()):
        return _faulty(request, "redirect_uri is missing, or is not one that the app registered.")
    if fault := _fault(asked):
        error_code, words = fault
        answer = {"error": error_code, "error_description": words}
        if "state" in asked:
            answer["state"] = str(asked["state"])
        return _faulty(
            request, words, back=redirects.with_answer(uri, answer), place=redirects.destination(uri)
        )
    request.GET, request.META["QUERY_STRING"] = asked, asked.urlencode()  # type: ignore[assignment]
    view = _Consent.as_view(extra_context={"place": redirects.destination(uri)})
    # Browsers apply form-action to every redirect after a form, including the app's own further redirects.
    allowed = csp_update({"form-action": ["https:", f"{urlsplit(uri).scheme}:"]})
    return ratelimit.consume_or_429(request, action="oauth_consent") or allowed(view)(request)


def _fault(asked: QueryDict) -> tuple[str, str] | None:
    if asked.get("response_type") != "code":
        return "unsupported_response_type", "response_type must be code."
    if asked.get("code_challenge_method") != "S256":
        return "invalid_request", "PKCE is required, with code_challenge_method=S256."
    if not re.fullmatch(r"[A-Za-z0-9_-]{43}", asked.get("code_challenge", "")):
        return "invalid_request", "code_challenge must be a SHA-256 hash in base64url, with no padding."
    if not set(asked.get("scope", Scope.READ).split(" ")) <= set(Scope.values):
        return "invalid_scope", "scope must be some of read, play and manage, with a space between."
    return None


def _faulty(request: HttpRequest, fault: str, **way_back: str) -> HttpResponse:
    """An error page with a link back.

    A redirect would let anyone who registers an app use us as an open redirect.
    """
    return render(request, "idp/oidc/error.html", {"fault": fault, **way_back}, status=400)
