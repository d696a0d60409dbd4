"""Where OAuth's endpoints are (RFC 8414), for libraries that look them up."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import Scope
from accounts.oauth import devices

_ENDPOINTS = {
    "authorization_endpoint": "authorization",
    "device_authorization_endpoint": "device_code",
    "token_endpoint": "token",
    "revocation_endpoint": "revoke",
}


@require_safe
def document(request: HttpRequest) -> JsonResponse:
    site = settings.KINGPOST_SITE_URL
    facts = {
        "issuer": site,
        **{key: site + reverse(f"idp:oidc:{name}") for key, name in _ENDPOINTS.items()},
        "scopes_supported": Scope.values,
        "response_types_supported": ["code"],
        "grant_types_supported": ["authorization_code", "refresh_token", devices.GRANT],
        "token_endpoint_auth_methods_supported": ["none", "client_secret_basic", "client_secret_post"],
        "code_challenge_methods_supported": ["S256"],
    }
    return JsonResponse(facts, headers={"Access-Control-Allow-Origin": "*"})
