"""The addresses of one table."""

from django.urls import path

from games.web.table import actions, pages

urlpatterns = [
    path("tables/<str:table_id>/", pages.table, name="table"),
    path("tables/<str:table_id>/changes/", pages.changes, name="table-changes"),
    path("tables/<str:table_id>/history/", pages.history, name="table-history"),
    path("tables/<str:table_id>/record/", pages.record, name="table-record"),
    path("tables/<str:table_id>/move/", actions.move, name="table-move"),
    path("tables/<str:table_id>/resign/", actions.resign, name="table-resign"),
    path("tables/<str:table_id>/take-back/", actions.take_back, name="table-take-back"),
]
