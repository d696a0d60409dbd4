"""Games used to wait for a suspended account. Their clocks are made due, and the check calls a stand-in."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def wake(apps: Apps, schema_editor: object) -> None:
    suspended = Q(user__is_active=False) | Q(user__owner__is_active=False)
    seats = apps.get_model("games", "Seat").objects
    seats.filter(suspended, awaited=True, left="", stand_in="").update(clock_due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("games", "0009_notice_of_removal")]

    operations = [migrations.RunPython(wake)]
