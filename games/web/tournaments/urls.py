"""The routes of tournaments."""

from django.urls import include, path

from games.web.tournaments import actions, pages

of_one = [
    path("", pages.standings, name="tournament"),
    path("games/", pages.games, name="tournament_games"),
    path("crosstable/", pages.crosstable, name="tournament_crosstable"),
    path("log/", pages.log, name="tournament_log"),
    path("standings.csv", pages.standings_csv, name="tournament_csv"),
    path("enter/", actions.enter, name="tournament_enter"),
    path("leave/", actions.leave, name="tournament_leave"),
    path("accept/", actions.accept, name="tournament_accept"),
    path("start/", actions.start, name="tournament_start"),
    path("organise/", actions.organise, name="tournament_organise"),
    path("games/<int:number>/", actions.decide, name="tournament_fixture"),
]

urlpatterns = [
    path("tournaments/", pages.index, name="tournaments"),
    path("tournaments/new/", actions.new, name="new_tournament"),
    path("tournaments/<str:tournament_id>/", include(of_one)),
]
