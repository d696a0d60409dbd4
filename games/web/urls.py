"""The pages' routes, gathered from each part of the site."""

from django.urls import include, path

from games.web import health, leaderboards
from games.web.people import retire_bot
from games.web.table.stream import table_stream

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("tables/<str:table_id>/stream/", table_stream, name="table-stream"),
    path("leaderboards/", leaderboards.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:slug>/", leaderboards.leaderboard, name="leaderboard"),
    path("accounts/settings/bots/<int:bot_id>/retire/", retire_bot.retire, name="retire-bot"),
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.people.urls")),
    path("", include("games.web.clubs.urls")),
    path("", include("games.web.table.urls")),
    path("", include("games.web.daily.urls")),
    path("", include("games.web.tournaments.urls")),
    path("", include("games.web.mail.urls")),
    path("", include("games.web.webhooks.urls")),
    path("", include("games.web.push.urls")),
    path("", include("games.web.account_data.urls")),
]
