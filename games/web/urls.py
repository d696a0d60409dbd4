"""The pages' routes, gathered from each part of the site."""

from django.urls import include, path

from games.web import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.table.urls")),
]
