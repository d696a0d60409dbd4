"""Routes of the daily deals."""

from django.urls import path

from games.web.daily import pages

urlpatterns = [
    path("daily/", pages.day, name="daily"),
    path("daily/play/", pages.play, name="daily-play-today"),
    path("daily/months/", pages.month, name="daily-archive"),
    path("daily/months/<str:month>/", pages.month, name="daily-month"),
    path("daily/<str:day>/", pages.day, name="daily-day"),
    path("daily/<str:day>/play/", pages.play, name="daily-play"),
    path("daily/<str:day>/compare/<str:table_id>/", pages.compare, name="daily-compare"),
]
