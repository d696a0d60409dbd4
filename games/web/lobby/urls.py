"""Routes of the pages around play."""

from django.urls import path

from games.web.lesson.pages import lesson
from games.web.lobby import actions, home, listings, new_table, quick_start, rules, waiting

urlpatterns = [
    path("", home.home, name="home"),
    path("my-tables/", home.poll, name="my_tables"),
    path("awaiting/", home.awaiting, name="awaiting"),
    path("next/", home.next_table, name="next_table"),
    path("finished/", home.finished, name="finished"),
    path("lobby/", listings.lobby, name="lobby"),
    path("new/", new_table.pick_game, name="pick_game"),
    path("new/<slug:slug>/", new_table.new_table, name="new_table"),
    path("new/<slug:slug>/bots/", quick_start.against_bots, name="play_bots"),
    path("learn/", lesson, name="lesson"),
    path("rules/", rules.index, name="rules_index"),
    path("rules/<slug:slug>/", rules.rules, name="rules"),
    path("tables/<str:table_id>/join/", actions.join, name="join_table"),
    path("tables/<str:table_id>/leave/", actions.leave, name="leave_table"),
    path("tables/<str:table_id>/cancel/", actions.cancel, name="cancel_table"),
    path("tables/<str:table_id>/entropy/", actions.add_entropy, name="add_entropy"),
    path("tables/<str:table_id>/release/", actions.release, name="release_table"),
    path("tables/<str:table_id>/seats/", waiting.poll, name="waiting_seats"),
    path("tables/<str:table_id>/seats/<int:number>/", actions.fill_seat, name="fill_seat"),
]
