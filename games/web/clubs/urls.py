"""The addresses of clubs."""

from django.urls import path

from games.web.clubs import ladder, membership, pages

urlpatterns = [
    path("clubs/", pages.index, name="clubs"),
    path("clubs/<str:club_id>/", pages.home, name="club"),
    path("clubs/<str:club_id>/tables/", pages.tables, name="club-tables"),
    path("clubs/<str:club_id>/news/", pages.news, name="club-news"),
    path("clubs/<str:club_id>/leaders/", pages.leaders, name="club-leaders"),
    path("clubs/<str:club_id>/leaders/<slug:slug>/", pages.leaders, name="club-leaderboard"),
    path("clubs/<str:club_id>/ladders/<slug:slug>/", ladder.ladder, name="club-ladder"),
    path("clubs/<str:club_id>/join/", membership.join, name="club-join"),
    path("clubs/<str:club_id>/leave/", membership.leave, name="club-leave"),
    path("clubs/<str:club_id>/members/", membership.roster, name="club-members"),
    path("clubs/<str:club_id>/settings/", membership.settings, name="club-settings"),
]
