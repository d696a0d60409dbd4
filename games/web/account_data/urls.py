"""The addresses of a person's data. They are outside /accounts/, so that guests have them too."""

from django.urls import path

from games.web.account_data import pages

urlpatterns = [
    path("your-data/", pages.account_data, name="account-data"),
    path("your-data/export/", pages.export, name="export-data"),
    path("your-data/export/progress/", pages.export_progress, name="export-progress"),
]
