"""The provider's three addresses, under the names that allauth looks for. Its others are left out."""

from django.urls import include, path

from accounts.oauth import consent, endpoints

_provider = [
    path("authorize/", consent.authorize, name="authorization"),
    path("token/", endpoints.token, name="token"),
    path("revoke/", endpoints.revoke, name="revoke"),
]

app_name = "idp"
urlpatterns = [path("", include((_provider, "oidc")))]
