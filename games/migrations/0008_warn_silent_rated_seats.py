"""A long silence can now lose a rated game. Those who were warned before that was so are warned again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F
from django.utils import timezone


def warn_again(apps: Apps, schema_editor: object) -> None:
    seats = apps.get_model("games", "Seat").objects
    silent = seats.filter(table__rated=True, awaited=True, deadline=None, warnings_given__gt=0)
    # With a new turn number, the earlier warning no longer counts.
    silent.update(warnings_given=0, turn=F("turn") + 1, clock_due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("games", "0007_fill_in_endings")]

    operations = [migrations.RunPython(warn_again)]
