"""The site's three families of addresses."""

from django.urls import include, path

urlpatterns = [
    path("accounts/", include("accounts.urls")),
    path("api/", include("games.api.urls")),
    path("", include("games.web.urls")),
]
