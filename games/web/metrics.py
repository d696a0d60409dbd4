"""Middleware that times moves and serves `/metrics`.

It runs before Django checks the host and scheme, because Prometheus scrapes each process at its own address.
"""

import re
import time
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.core import Metric
from prometheus_client.registry import Collector

from accounts.middleware import Handler
from games.operations.gauges import SiteGauges
from games.streams import subscriptions

_MOVE = re.compile(r"/api/v1/tables/[^/]+/moves/|/tables/[^/]+/move/")

_own = CollectorRegistry()
Gauge("kingpost_open_streams", "Streams and long polls held.", registry=_own).set_function(
    subscriptions.count
)
_move_seconds = Histogram(
    "kingpost_move_seconds", "Time taken to answer a move.", ["channel", "status"], registry=_own
)
# Tells apart the web processes that share one port, since a scrape may reach any of them.
process_labels: dict[str, str] = {}


class _ProcessMetrics(Collector):
    def collect(self) -> Iterator[Metric]:
        for metric in _own.collect():
            metric.samples = [s._replace(labels=s.labels | process_labels) for s in metric.samples]
            yield metric


_registry = CollectorRegistry()
_registry.register(SiteGauges())
_registry.register(_ProcessMetrics())


def middleware(get_response: Handler) -> Handler:
    def measure(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/metrics" and settings.KINGPOST_METRICS_TOKEN:
            return _metrics(request)
        if request.method != "POST" or not _MOVE.fullmatch(request.path):
            return get_response(request)
        started = time.perf_counter()
        response = get_response(request)
        channel = "api" if request.path.startswith("/api/") else "page"
        _move_seconds.labels(channel, response.status_code).observe(time.perf_counter() - started)
        return response

    return measure


def _metrics(request: HttpRequest) -> HttpResponse:
    wanted = f"Bearer {settings.KINGPOST_METRICS_TOKEN}"
    if not constant_time_compare(request.headers.get("Authorization", ""), wanted):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(
        generate_latest(_registry), CONTENT_TYPE_LATEST, headers={"Cache-Control": "no-store"}
    )
