"""The Django app."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Models cannot be imported until the apps are loaded.
        from accounts import time_zones
        from games.notices.email.preferences import reschedule_held_mail

        time_zones.changed.connect(
            lambda user, **_: reschedule_held_mail(user), weak=False, dispatch_uid="held mail"
        )
