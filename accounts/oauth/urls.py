"""The provider's addresses, under the names that allauth looks for. Its others are left out."""

from django.urls import include, path

from accounts.oauth import consent, device_page, endpoints

_provider = [
    path("authorize/", consent.authorize, name="authorization"),
    path("token/", endpoints.token, name="token"),
    path("device/code/", endpoints.device_code, name="device_code"),
    path("device/", device_page.device, name="device_authorization"),
    path("revoke/", endpoints.revoke, name="revoke"),
]

app_name = "idp"
urlpatterns = [path("", include((_provider, "oidc")))]
