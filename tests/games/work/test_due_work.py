"""The one list of due work, which the sweep, the metrics and the admin read."""

from datetime import timedelta
from unittest import mock

from django.apps import apps
from django.db import connection
from django.db.models import DateTimeField
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.admin import site
from games.api.views.devices import EXAMPLE
from games.models import Table
from games.models.webhooks import Delivery, Webhook
from games.notices.push.devices import subscribe
from games.notices.push.logins import Login
from games.operations.gauges import SiteGauges
from games.tasks import sweep
from games.work import due, enqueue
from tests.cast import open_table


def gauge(name):
    family = next(family for family in SiteGauges().collect() if family.name == f"kingpost_{name}")
    return {sample.labels["kind"]: sample.value for sample in family.samples}


def test_every_due_time_with_an_index_is_a_listed_kind():
    indexed = {
        (model, index.fields[0])
        for model in apps.get_models()
        for index in model._meta.indexes
        if index.name.endswith("_due") and isinstance(model._meta.get_field(index.fields[0]), DateTimeField)
    }
    listed = {(kind.rows(timezone.now()).model, kind.field) for kind in due.KINDS}
    assert len(indexed) >= 7 and not indexed - listed


def test_a_sweep_looks_for_every_kind(north, settings):
    settings.KINGPOST_REPLY_ADDRESS = "play@example.org"
    Webhook.objects.create(user=north, created_at=timezone.now(), leased_until=timezone.now())
    subscribe(north, Login(), EXAMPLE["endpoint"], **EXAMPLE["keys"])
    with mock.patch.object(enqueue, "send"), CaptureQueriesContext(connection) as queries:
        sweep.sweep.run()
    for kind in due.KINDS:
        source = f'FROM "{kind.rows(timezone.now()).model._meta.db_table}"'
        column = kind.field.rpartition("__")[2]
        assert any(source in query["sql"] and column in query["sql"] for query in queries), kind.name


def test_metrics_name_every_kind(db):
    assert {"bots", "clocks", "mail", "webhooks", "reviews", "ratings", "replies"} <= set(gauge("due_work"))


def test_an_idle_webhook_is_late_only_from_when_it_had_work(north, east, wait):
    long_ago = timezone.now() - timedelta(days=9)
    webhook = Webhook.objects.create(user=east, created_at=long_ago, leased_until=long_ago)
    assert gauge("due_work")["webhooks"] == 0
    open_table("suit-game", north, east)
    assert (gauge("due_work")["webhooks"], gauge("due_work_age_seconds")["webhooks"]) == (1, 0)
    Delivery.objects.create(
        webhook=webhook, created_at=long_ago, due_at=timezone.now() - timedelta(minutes=1)
    )
    assert gauge("due_work_age_seconds")["webhooks"] == 60


def test_the_admin_lists_a_table_whose_rating_is_overdue(north, east):
    table, _ = open_table("suit-game", north, east), open_table("suit-game", north, east)
    Table.objects.filter(pk=table.pk).update(rating_due_at=timezone.now() - timedelta(hours=1))
    assert list(site.get_model_admin(Table).get_queryset(None)) == [table]
