from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Heartbeat
from tests.cast import work

MONDAY = datetime(2030, 1, 7, 9, tzinfo=UTC)


@pytest.fixture
def wait(time_machine):
    """Stops time on a Monday morning. `wait(hours=3)` moves it on, with the site up all along, and works."""
    time_machine.move_to(MONDAY, tick=False)

    def wait(**span):
        time_machine.shift(timedelta(**span))
        Heartbeat.objects.update(at=timezone.now())
        work()

    return wait
