"""The pages' routes, gathered from each part of the site."""

from django.urls import include, path

from games.streams.pages import table_stream
from games.web import health, retirement

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("tables/<str:table_id>/stream/", table_stream, name="table-stream"),
    path("accounts/settings/bots/<int:bot_id>/retire/", retirement.retire, name="retire-bot"),
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.people.urls")),
    path("", include("games.web.table.urls")),
    path("", include("games.web.mail.urls")),
    path("", include("games.web.webhooks.urls")),
]
