"""Routes under /api/."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from games.api import problems, schema  # noqa: F401  (importing `schema` registers it)
from games.api.views import events, lobby, play, site, webhooks

version_1 = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("me/", site.Me.as_view()),
    path("games/", site.Games.as_view()),
    path("tables/", lobby.Tables.as_view()),
    path("tables/<id>/", play.OneTable.as_view()),
    path("tables/<id>/join/", lobby.Join.as_view()),
    path("tables/<id>/decline/", lobby.Leave.as_view()),
    path("tables/<id>/leave/", lobby.Leave.as_view()),
    path("tables/<id>/cancel/", lobby.Cancel.as_view()),
    path("tables/<id>/moves/", play.Moves.as_view()),
    path("tables/<id>/resign/", play.Resign.as_view()),
    path("tables/<id>/take-back/", play.TakeBack.as_view()),
    path("tables/<id>/history/", play.History.as_view()),
    path("tables/<id>/record/", play.Record.as_view()),
    path("events/", events.Events.as_view()),
    path("webhooks/", webhooks.Webhooks.as_view()),
    path("webhooks/<id>/", webhooks.OneWebhook.as_view()),
    path("webhooks/<id>/test/", webhooks.Trial.as_view()),
    path("webhooks/<id>/deliveries/", webhooks.Deliveries.as_view()),
]

urlpatterns = [
    path("v1/", include(version_1)),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api_docs"),
    re_path(r"^v1/", problems.no_such_route),
]
