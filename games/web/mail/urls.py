"""The routes named ``mail:…``."""

from django.urls import path

from games.web.mail import pages

app_name = "mail"
urlpatterns = [
    path("accounts/settings/mail/", pages.mail_settings, name="settings"),
    path("accounts/settings/mail/try-again/", pages.try_again, name="try_again"),
    path("accounts/settings/mail/calendar/", pages.change_calendar, name="change_calendar"),
    path("unsubscribe/<str:token>/", pages.unsubscribe, name="unsubscribe"),
    path("calendar/<str:key>.ics", pages.deadlines, name="calendar"),
]
