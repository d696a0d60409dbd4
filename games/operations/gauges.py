"""Metrics of the whole site. They are read from the database and the broker, so every process agrees."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from celery import current_app
from django.core.cache import cache
from django.db import Error
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.models import Heartbeat, Notice
from games.models.mail import FailingAddress
from games.work import broker, due

QUEUES = ("bots", "chores")


class SiteGauges(Collector):
    def collect(self) -> Iterator[Metric]:
        stored, queued = [], []
        with suppress(Error):
            stored = list(_from_database())
        with suppress(*broker.errors()):
            queued = [_gauge("queue_depth", "Tasks that wait for a worker.", "queue", _depths())]
        answered = {"database": bool(stored), "broker": bool(queued)}
        yield from (*stored, *queued, _gauge("service_up", "1 if it answered.", "service", answered))


def _from_database() -> Iterator[Metric]:
    now = timezone.now()
    beats = {beat.name: (now - beat.at).total_seconds() for beat in Heartbeat.objects.all()}
    yield GaugeMetricFamily(
        "kingpost_sweep_lag_seconds", "Time since the last sweep.", beats.get(Heartbeat.SWEEP, float("inf"))
    )
    waiting, waited = {}, {}
    for kind in due.KINDS:
        found = kind.due(now).aggregate(count=Count("pk"), oldest=Min(kind.field))
        waiting[kind.name] = found["count"]
        waited[kind.name] = (now - (found["oldest"] or now)).total_seconds()
    yield _gauge("due_work", "Rows whose work is due now.", "kind", waiting)
    yield _gauge("due_work_age_seconds", "How long the oldest has been due.", "kind", waited)
    failures = {
        "retrying": Notice.objects.filter(mail_due_at__isnull=False, mail_attempts__gt=0).count(),
        # No index covers this count, so it is cached for a minute and shared by all processes.
        "given_up": cache.get_or_set(
            "metrics:given-up", Notice.objects.filter(mail=Notice.Mail.FAILED).count, 60
        ),
    }
    yield _gauge("mail_failures", "Notices whose mail has failed.", "state", failures)
    yield GaugeMetricFamily(
        "kingpost_failing_addresses", "Addresses that mail cannot reach.", FailingAddress.objects.count()
    )


def _depths() -> dict[str, int]:
    with current_app.connection_for_read() as broker:
        channel: Any = broker.default_channel
        return {queue: channel.queue_declare(queue).message_count for queue in QUEUES}


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, Any]) -> Metric:
    family = GaugeMetricFamily(f"kingpost_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
