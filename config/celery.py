"""The Celery app. Importing this makes it the current app in every thread."""

from functools import cached_property
from typing import Any

from celery import Celery
from django.conf import settings

from config.backends.breaker import Breaker
from games.work import broker


class App(Celery):
    @cached_property
    def breaker(self) -> Breaker:
        return Breaker("The task queue", broker.errors())

    def send_task(self, *args: Any, **options: Any) -> Any:
        with self.breaker.attempt():
            return super().send_task(*args, **options)


# Celery's Django fix-up would put the working folder first on sys.path, where any package named `games`
# shadows ours, and would reopen SQLite for every task. config.roles.worker does the part that is needed.
app = App("kingpost", fixups=[])
app.config_from_object(settings, namespace="CELERY")
app.set_default()
