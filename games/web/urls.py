"""The pages' routes, gathered from each part of the site."""

from django.urls import include, path

from games.streams.pages import table_stream
from games.web import health, leaderboards, retirement

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("tables/<str:table_id>/stream/", table_stream, name="table-stream"),
    path("leaderboards/", leaderboards.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:slug>/", leaderboards.leaderboard, name="leaderboard"),
    path("accounts/settings/bots/<int:bot_id>/retire/", retirement.retire, name="retire-bot"),
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.people.urls")),
    path("", include("games.web.table.urls")),
    path("", include("games.web.mail.urls")),
    path("", include("games.web.webhooks.urls")),
    path("", include("games.web.account_data.urls")),
]
