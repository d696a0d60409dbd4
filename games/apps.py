"""The Django app."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Models cannot be imported until the apps are loaded.
        from accounts import signup, time_zones
        from games.notices.email import preferences
        from games.notices.push import devices
        from games.services.competitions import members

        signup.PASS_CHECKS[:] = [members.honour_pass]
        time_zones.changed.connect(
            lambda user, **_: preferences.reschedule_held_mail(user), weak=False, dispatch_uid="held mail"
        )
        for signal in (time_zones.changed, preferences.changed):
            signal.connect(lambda user, **_: devices.wake(user), weak=False, dispatch_uid="held pushes")
