"""The addresses of one table."""

from django.urls import path

from games.web.table import actions, disputes, pages, review, talk

urlpatterns = [
    path("tables/<str:table_id>/", pages.table, name="table"),
    path("tables/<str:table_id>/changes/", pages.changes, name="table-changes"),
    path("tables/<str:table_id>/history/", pages.history, name="table-history"),
    path("tables/<str:table_id>/position/", pages.position, name="table-position"),
    path("tables/<str:table_id>/record/", pages.record, name="table-record"),
    path("tables/<str:table_id>/move/", actions.move, name="table-move"),
    path("tables/<str:table_id>/resign/", actions.resign, name="table-resign"),
    path("tables/<str:table_id>/call-off/", actions.call_off, name="table-call-off"),
    path("tables/<str:table_id>/take-back/", actions.take_back, name="table-take-back"),
    path("tables/<str:table_id>/queue/", actions.queue, name="table-queue"),
    path("tables/<str:table_id>/only-move/", actions.only_move, name="table-only-move"),
    path("tables/<str:table_id>/auto-next/", actions.auto_next, name="table-auto-next"),
    path("tables/<str:table_id>/courtesy/", actions.courtesy, name="table-courtesy"),
    path("tables/<str:table_id>/pause/", disputes.pause, name="table-pause"),
    path("tables/<str:table_id>/rulings/", disputes.rulings, name="table-rulings"),
    path("tables/<str:table_id>/rematch/", actions.rematch, name="table-rematch"),
    path("tables/<str:table_id>/hint/", actions.hint, name="table-hint"),
    path("tables/<str:table_id>/review/", review.review, name="table-review"),
    path("tables/<str:table_id>/chat/", talk.whole_chat, name="table-chat"),
    path("tables/<str:table_id>/chat-read/", talk.mark_read, name="table-chat-read"),
    path("tables/<str:table_id>/note/", talk.note, name="table-note"),
]
