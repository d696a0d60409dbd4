"""Routes of the pages about people."""

from django.urls import path

from games.web.people import blocks, emblem, playing, profile, report

urlpatterns = [
    path("people/<str:name>/", profile.profile, name="profile"),
    path("people/<str:name>/block/", blocks.set_block, {"blocked": True}, name="block"),
    path("people/<str:name>/unblock/", blocks.set_block, {"blocked": False}, name="unblock"),
    path("people/<str:name>/report/", report.report, name="report"),
    path("accounts/settings/playing/", playing.playing, name="playing"),
    path("accounts/settings/emblem/", emblem.emblem, name="emblem"),
    path("accounts/settings/blocks/", blocks.block_list, name="blocks"),
]
