"""The Celery app. Importing this makes it the current app in every thread."""

from typing import Any

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from config.backends.breaker import Breaker


class App(Celery):
    breaker = Breaker("The task queue", (OperationalError, RedisError, OSError))

    def send_task(self, *args: Any, **options: Any) -> Any:
        with self.breaker.attempt():
            return super().send_task(*args, **options)


# Celery's Django fix-up would put the working folder first on sys.path, where any package named `games`
# shadows ours, and would reopen SQLite for every task. config.roles.worker does the part that is needed.
app = App("kingpost", fixups=[])
app.config_from_object(settings, namespace="CELERY")
app.set_default()
