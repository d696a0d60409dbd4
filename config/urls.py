"""The root URL configuration."""

from django.urls import include, path

from accounts.oauth import metadata
from games import admin

urlpatterns = [
    path(".well-known/oauth-authorization-server", metadata.document, name="oauth_metadata"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/", include("games.api.urls")),
    path("", include("games.web.urls")),
]

handler500 = "games.web.errors.server_error"
