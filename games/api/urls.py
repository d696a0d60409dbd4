"""Routes under /api/."""

from django.urls import include, path, re_path

from games.api import docs, problems
from games.api.views import (
    account,
    catalogue,
    courtesies,
    events,
    history,
    people,
    play,
    seats,
    tables,
    talk,
    webhooks,
)

version_1 = [
    path("schema/", docs.schema, name="schema"),
    path("me/", account.Me.as_view()),
    path("me/vacation/", account.MyVacation.as_view()),
    path("games/", catalogue.Games.as_view()),
    path("lobby/", tables.Lobby.as_view()),
    path("invitations/", tables.Invitations.as_view()),
    path("tables/", tables.Tables.as_view()),
    path("tables/<id>/", tables.OneTable.as_view()),
    path("tables/<id>/moves/", play.Moves.as_view()),
    path("tables/<id>/queue/", play.Queue.as_view()),
    path("tables/<id>/only-move/", play.OnlyMove.as_view()),
    path("tables/<id>/resign/", play.Resign.as_view()),
    path("tables/<id>/take-back/", play.TakeBack.as_view()),
    path("tables/<id>/join/", seats.Join.as_view()),
    path("tables/<id>/decline/", seats.Decline.as_view()),
    path("tables/<id>/leave/", seats.Leave.as_view()),
    path("tables/<id>/cancel/", seats.Cancel.as_view()),
    path("tables/<id>/entropy/", seats.Entropy.as_view()),
    path("tables/<id>/release/", seats.Release.as_view()),
    path("tables/<id>/rematch/", seats.Rematch.as_view()),
    path("tables/<id>/seats/<int:number>/", seats.OneSeat.as_view()),
    path("tables/<id>/seats/<int:number>/give-time/", courtesies.GiveTime.as_view()),
    path("tables/<id>/seats/<int:number>/poke/", courtesies.Poke.as_view()),
    path("tables/<id>/seats/<int:number>/hand-to-bot/", courtesies.HandToBot.as_view()),
    path("tables/<id>/chat/", talk.Chat.as_view()),
    path("tables/<id>/note/", talk.MyNote.as_view()),
    path("tables/<id>/history/", history.History.as_view()),
    path("tables/<id>/position/", history.Position.as_view()),
    path("tables/<id>/hands/", history.OpenHands.as_view()),
    path("tables/<id>/record/", history.Record.as_view()),
    path("people/<username>/", people.Person.as_view()),
    path("me/blocks/", people.Blocks.as_view()),
    path("me/blocks/<username>/", people.OneBlock.as_view()),
    path("reports/", people.Reports.as_view()),
    path("events/", events.Events.as_view()),
    path("webhooks/", webhooks.Webhooks.as_view()),
    path("webhooks/<id>/", webhooks.OneWebhook.as_view()),
    path("webhooks/<id>/test/", webhooks.Trial.as_view()),
    path("webhooks/<id>/deliveries/", webhooks.Deliveries.as_view()),
]

urlpatterns = [
    path("v1/", include(version_1)),
    path("docs/", docs.page, name="api_docs"),
    re_path(r"^v1/", problems.no_such_route),
]
