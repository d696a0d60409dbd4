"""Logs and metrics."""

import json
import logging
from datetime import timedelta
from unittest import mock

import pytest
from celery import current_app
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from config import logs
from games.models import Heartbeat, Notice
from games.operations import gauges
from games.services.playing import play
from tests.cast import seen_by, start_table

TOKEN = "a-token-for-prometheus"
CARD = "red-king"


def fail(*arguments):
    try:
        raise KeyError(CARD)
    except KeyError as error:
        raise ValueError(CARD) from error


@pytest.fixture(params=[logs.Plain, logs.Json])
def log(request, caplog):
    with mock.patch.multiple(caplog.handler, formatter=request.param(), filters=[logs.RoutesForPaths()]):
        yield caplog


def test_a_failed_request_is_logged_with_no_card_or_path(log, client, north, east):
    table = start_table("john-o-groats", north, east)
    client.force_login(north)
    client.raise_request_exception = False
    with mock.patch.object(play, "make_move", fail):
        client.post(f"/tables/{table.id}/move/?invite={table.invite}", {"move": "roll", "prompt": "0"})
    assert all(word in log.text for word in ("KeyError", "ValueError", "in fail", "table_id>/move/"))
    assert not any(secret in log.text for secret in (CARD, table.id, table.invite))


def test_a_failed_task_is_logged_with_no_card(log):
    current_app.task(fail, name="tests.fail").apply()
    assert "tests.fail" in log.text and "ValueError" in log.text and CARD not in log.text


def test_an_entry_is_one_line_with_no_password_or_key(log):
    logging.getLogger("games").error("%s", "redis://:hunter2@cache/0\nhttps://example.org/reset/hunter2 \x1b")
    assert log.text.count("\n") == 1 and "hunter2" not in log.text and "\x1b" not in log.text
    assert json.loads(logs.Json().format(log.records[0]))["message"].startswith("redis://cache")


@pytest.fixture
def metrics(client, settings, db):
    settings.KINGPOST_METRICS_TOKEN = TOKEN

    def read():
        page = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        samples = [sample for family in text_string_to_metric_families(page) for sample in family.samples]
        return {
            (sample.name.removeprefix("kingpost_"), *sample.labels.values()): sample.value
            for sample in samples
        }

    return read


def test_metrics_are_not_public(client, settings, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.KINGPOST_METRICS_TOKEN = TOKEN
    for header in ("", "Bearer wrong", "Bearer é"):
        assert client.get("/metrics", headers={"Authorization": header}).status_code == 401


def test_metrics_show_lag_due_work_and_mail_failures(metrics, north, east, wait):
    start_table("john-o-groats", "random", north)
    Heartbeat.objects.create(name=Heartbeat.SWEEP, at=timezone.now() - timedelta(seconds=90))
    Notice.objects.update(mail="failed")
    read = metrics()
    assert (read["sweep_lag_seconds",], read["due_work", "bots"]) == (90, 1)
    assert (read["mail_failures", "given_up"], read["mail_failures", "retrying"]) == (1, 0)


def test_a_move_from_a_page_is_timed(metrics, client, north, east):
    table = start_table("john-o-groats", north, east)
    client.force_login(north)
    before = metrics()
    answer = client.post(
        f"/tables/{table.id}/move/", {"move": "roll", "prompt": seen_by(table, north).prompt}
    )
    key = ("move_seconds_count", "page", str(answer.status_code))
    assert metrics()[key] == before.get(key, 0) + 1


def test_metrics_outlast_the_broker(metrics):
    with mock.patch.object(gauges, "_depths", side_effect=ConnectionRefusedError):
        read = metrics()
    assert (read["service_up", "broker"], read["service_up", "database"]) == (0, 1)
