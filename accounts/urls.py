"""allauth's pages, under its own names, and the settings pages, under ``accounts:``."""
from django.urls import include, path
from django.views.generic import RedirectView
urlpatterns = [path("settings/", include(([path("", RedirectView.as_view(url="/"), name="settings")], "accounts"))), path("", include("allauth.urls"))]
