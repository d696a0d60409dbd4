"""What webhooks are sent, and what follows when they fail."""

from datetime import timedelta

import pytest
import standardwebhooks
from django.utils import timezone

from accounts.models import User
from accounts.oauth import apps, grants
from games.models import Notice
from games.models.webhooks import Delivery
from games.notices.outbound import http, pool
from games.notices.webhooks import bodies, delivering, managing
from games.tasks import webhooks as tasks
from tests.accounts import oauth
from tests.cast import open_table, start_table, work
from tests.games.api.client import Api
from tests.harness.programs import wait_for

pytestmark = pytest.mark.usefixtures("target")


@pytest.fixture
def webhook(wait, target, east):
    return managing.add(east, target.url, types=["invited"])


def test_a_delivery_is_the_feeds_event_signed_and_sent_once(target, north, east):
    open_table("suit-game", north, east)
    webhook = managing.add(east, target.url)
    start_table("suit-game", north, east)
    work(), work()

    verifier = standardwebhooks.Webhook(webhook.secret)
    sent = [verifier.verify(request.body, dict(request.headers)) for request in target.requests]
    assert [body["type"] for body in sent] == ["invited", "started", "your_turn"]
    assert [body["data"] for body in sent] == Api(east).get("events/?after=1").json()["results"]


def test_only_the_chosen_types_are_sent(webhook, target, north, east):
    start_table("suit-game", north, east)
    work()
    assert [body["type"] for body in target.bodies] == ["invited"]
    assert not delivering.due(timezone.now())


def test_a_failure_is_retried_later_and_later_with_the_same_id(webhook, target, wait, north, east):
    target.status = 500
    open_table("suit-game", north, east)
    tries = []
    for seconds in (0, 9, 1, 59, 1):
        wait(seconds=seconds)
        tries.append(len(target.requests))
    target.status = 200
    wait(minutes=5)

    assert tries == [1, 1, 2, 2, 3]
    delivery = webhook.deliveries.get()
    assert (delivery.status, delivery.attempts, delivery.error) == ("delivered", 4, "")
    assert {request.headers["webhook-id"] for request in target.requests} == {delivery.message_id}


@pytest.mark.parametrize(("asked", "seconds"), [("120", 120), ("9" * 400, 86400), ("\xb2", 10)])
def test_retry_after_is_honoured_within_reason(webhook, target, north, east, asked, seconds):
    target.status, target.headers = 429, {"Retry-After": asked}
    open_table("suit-game", north, east)
    work()
    assert webhook.deliveries.get().due_at == timezone.now() + timedelta(seconds=seconds)


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [("120", 120), ("119.5", 120), ("Mon, 07 Jan 2030 09:02:00 GMT", 120), ("soon", 60)],
)
def test_a_429_pauses_the_whole_webhook(webhook, target, wait, north, east, asked, seconds):
    target.status, target.headers = 429, {"Retry-After": asked}
    for _ in range(3):
        open_table("suit-game", north, east)
    work()
    target.status = 204
    wait(seconds=seconds - 1)
    assert len(target.requests) == 1
    wait(seconds=1)
    assert [delivery.status for delivery in delivering.log(webhook)] == ["delivered"] * 3


@pytest.mark.parametrize(("shape", "ended"), [("discord", True), ("json", False)])
def test_a_404_ends_only_a_discord_webhook(wait, target, north, east, shape, ended):
    webhook, target.status = managing.add(east, target.url, shape), 404
    for _ in range(3):
        open_table("suit-game", north, east)
    work(), wait(minutes=1)
    webhook.refresh_from_db()
    assert (not webhook.active, len(target.requests) == 1) == (ended, ended)


@pytest.mark.parametrize(("status", "tries"), [(500, 10), (410, 1)])
def test_lasting_failure_switches_it_off_with_a_notice(webhook, target, wait, north, east, status, tries):
    target.status = status
    start_table("suit-game", north, east, clock=None)
    for _ in range(11):
        wait(days=1)

    webhook.refresh_from_db()
    assert (webhook.active, len(target.requests)) == (False, tries)
    (event,) = [e for e in Api(east).get("events/").json()["results"] if e["type"] == "webhook_off"]
    assert event["table"] is None and "hooks.example.org" in event["detail"] and "key" not in event["detail"]


def test_one_refused_event_does_not_switch_off_a_webhook_that_takes_others(
    webhook, target, wait, north, east
):
    target.status = 400
    open_table("suit-game", north, east)
    work()
    target.status = 200
    open_table("suit-game", north, east)
    wait(seconds=1)
    target.status = 400
    webhook.deliveries.filter(status="pending").update(attempts=len(delivering.RETRIES))
    wait(minutes=1)

    webhook.refresh_from_db()
    assert webhook.active
    assert [delivery.status for delivery in delivering.log(webhook)] == ["delivered", "failed"]


def test_what_happens_while_it_is_off_is_never_sent(webhook, target, north, east):
    managing.switch(east, webhook.pk, active=False)
    open_table("suit-game", north, east)
    work()
    managing.switch(east, webhook.pk, active=True)
    later = open_table("suit-game", north, east)
    work()
    assert [body["data"]["table"] for body in target.bodies] == [later.id]


def test_a_killed_workers_delivery_goes_when_its_lease_ends(webhook, target, wait, north, east, monkeypatch):
    open_table("suit-game", north, east)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(http, "send", lambda *args: exit())
        delivering.serve(webhook.pk)
    delivering.serve(webhook.pk)
    assert target.requests == []
    wait(seconds=20)
    assert len(target.requests) == 1


def test_the_backlog_and_the_log_are_bounded_and_nothing_is_lost(webhook, target, north, east, monkeypatch):
    monkeypatch.setattr(delivering, "MOST_WAITING", 2)
    monkeypatch.setattr(delivering, "LOG_LENGTH", 3)
    tables = [open_table("suit-game", north, east).id for _ in range(5)]
    delivering.serve(webhook.pk)
    assert len(target.requests) == 2
    work()
    assert [body["data"]["table"] for body in target.bodies] == tables
    assert Delivery.objects.count() == 3


@pytest.mark.parametrize("shape", ["discord", "slack"])
def test_a_name_cannot_ping_a_chat_room(target, north, east, shape):
    managing.add(east, target.url, shape)
    table = open_table("suit-game", north, east)
    User.objects.filter(pk=east.pk).update(username="@here <!here> <@1> _x_")
    work()

    (body,) = target.bodies
    text = body["content" if shape == "discord" else "text"]
    assert "invited" in text and table.url in text
    assert not any(ping in text for ping in ("@here", "<!here>", "<@1>"))
    assert body.get("allowed_mentions") == {"parse": []} or body["mrkdwn"] is False


def test_a_test_goes_ahead_of_a_failing_backlog(webhook, target, north, east):
    target.status = 500
    open_table("suit-game", north, east), open_table("suit-game", north, east)
    delivering.serve(webhook.pk)
    managing.send_test(east, webhook.pk)
    delivering.serve(webhook.pk)
    assert [body["type"] for body in target.bodies] == ["invited", "test"]


def test_every_kind_of_notice_has_words():
    assert set(bodies.WORDS) == set(Notice.Kind.values)


def test_slow_targets_hold_neither_the_task_nor_each_other(transactional_db, target, east):
    target.prompt.clear()
    with pool.running():
        for _ in range(5):
            webhook = managing.add(east, target.url)
            managing.send_test(east, webhook.pk)
            tasks.serve(webhook.pk), tasks.serve(webhook.pk)
        wait_for(lambda: len(target.requests) == 5, "five deliveries at once", timeout=8)
        target.prompt.set()
    assert list(Delivery.objects.values_list("status", "attempts")) == [("delivered", 1)] * 5


@pytest.mark.parametrize("ending", ["revoked", "new password", "app deleted", "author suspended"])
def test_an_apps_webhook_hears_nothing_once_the_app_has_lost_access(
    target, client, north, east, south, ending
):
    app, _ = apps.register(south, "Pocket Board", "public", [oauth.REDIRECT])
    client.force_login(east)
    consent = oauth.answer(client, oauth.authorize_path(app.pk, scope="manage"), scopes=["manage"])
    token = oauth.exchange(app, oauth.query(consent["Location"])["code"]).json()["access_token"]
    body = {"url": target.url, "types": ["invited"]}
    client.post("/api/v1/webhooks/", body, "application/json", headers={"Authorization": f"Bearer {token}"})
    open_table("suit-game", north, east)
    work()
    assert len(target.requests) == 1

    if ending == "revoked":
        grants.revoke(east, app.pk)
    elif ending == "new password":
        east.set_password("ten short towers")
        east.save()
    elif ending == "app deleted":
        app.delete()
    else:
        User.objects.filter(pk=south.pk).update(is_active=False)
    open_table("suit-game", north, east)
    work()
    assert len(target.requests) == 1
    assert not east.webhooks.filter(active=True)
