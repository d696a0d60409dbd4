"""Adding a device, and every way in which it ends."""

import io
import subprocess
import sys

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.models.push import Device, MutedTopic
from games.notices.outbound import targets
from games.notices.push import devices, keys, topics
from games.services.people import deletion, personal_data
from tests.cast import move, open_table, start_table
from tests.games.api.client import Api, problem
from tests.games.notices.push.phones import app_on, phone_of, subscribe, titles
from tests.harness.environment import clean_environment

SETTINGS = "/accounts/settings/notifications/"
PASSWORD = "a long way round"


@pytest.fixture
def phone(wait, push_service, north):
    north.set_password(PASSWORD)
    north.save()
    return phone_of(north, push_service)


@pytest.fixture
def is_called(wait, east):
    """Invites the person, and says whether that reaches the phone."""

    def is_called(phone, user):
        before = len(phone.messages)
        open_table("jocasta", east, user)
        wait(seconds=10)
        return len(phone.messages) > before

    return is_called


def test_the_api_subscribes_once_however_often_it_is_asked(push_service, wait, is_called, north):
    phone = push_service.phone()
    api = app_on(phone, north)
    phone.server_key = api.get("me/push/").json()["key"]
    again = api.post("me/devices/", phone.subscription).json()
    assert api.everything("me/devices/") == [again] and "/send/" not in str(again)
    assert api.post(f"me/devices/{again['id']}/test/").status_code == 202
    assert is_called(phone, north) and titles(phone)[0] == "Notifications work"
    assert api.put("me/push/", {"topics": ["chat"]}).json()["topics"] == ["chat"]
    assert not is_called(phone, north)


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": "http://push.example.org/send"},
        {"endpoint": "https://127.0.0.1/send"},
        {"endpoint": "https://localhost/send"},
        {"endpoint": "ftp://push.example.org/send"},
        {"endpoint": "https://me:secret@push.example.org/send"},
        {"endpoint": "https://push.example.org/" + "x" * 2000},
        {"keys": {"p256dh": "B" + "A" * 86, "auth": "A" * 22}},
        {"keys": {"p256dh": "é", "auth": "A" * 22}},
        {"keys": {"auth": "A" * 22}},
        {"auth": "AAAA"},
    ],
)
def test_a_bad_subscription_is_refused(push_service, settings, north, change):
    settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE = False
    api, good = (
        Api(north),
        push_service.phone().subscription | {"endpoint": "https://push.example.org/" + "x" * 900},
    )
    bad = good | ({"keys": good["keys"] | change} if "auth" in change else change)
    assert problem(api.post("me/devices/", bad)) == (400, "invalid")
    assert not Device.objects.exists()
    assert api.post("me/devices/", good).status_code == 201


def test_the_guard_is_asked_again_at_each_send(phone, settings, is_called, north):
    settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE = False
    assert not is_called(phone, north)
    assert (phone.attempts, Device.objects.get().error) == (0, targets.NOT_PUBLIC)


def test_someone_who_is_logged_out_is_told_so_and_not_redirected(db, client, push_service):
    answer = subscribe(client, push_service.phone())
    assert answer.status_code == 403 and "logged out" in answer.json()["error"]


def test_logging_out_ends_this_device_alone(phone, push_service, is_called, north):
    tablet = phone_of(north, push_service)
    phone.client.post("/accounts/logout/")
    assert Device.objects.get().endpoint == tablet.endpoint
    assert not is_called(phone, north) and tablet.messages


def test_an_expired_session_ends_its_device(phone, is_called, north):
    Session.objects.update(expire_date="2020-01-01T00:00Z")
    assert not is_called(phone, north) and not Device.objects.exists()


def test_a_new_password_ends_the_other_devices(phone, push_service, is_called, north):
    stolen = phone_of(north, push_service)
    new = "a longer way round"
    phone.client.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new}
    )
    assert is_called(phone, north) and stolen.messages == []


def test_revoking_a_token_ends_its_device(push_service, north):
    app_on(push_service.phone(), north)
    north.tokens.all().delete()
    assert not Device.objects.exists()


def test_a_browser_belongs_to_its_latest_subscriber(phone, client, is_called, north, south):
    client.force_login(south)
    subscribe(client, phone)
    assert not is_called(phone, north) and is_called(phone, south)


def test_a_device_removed_from_elsewhere_is_told_not_to_subscribe_again(phone, client, north, south):
    form = {"device": Device.objects.get().pk, "action": "remove"}
    for user, left in ((south, 1), (north, 0)):
        client.force_login(user)
        client.post(SETTINGS, form)
        assert Device.objects.count() == left
    state = phone.client.get("/push/state/").json()
    assert (state["endpoint"], state["removed"]) == (None, True)
    assert subscribe(phone.client, phone).json()["removed"] is False


def test_the_oldest_device_makes_room(phone, push_service, time_machine, north):
    for _ in range(devices.MOST_DEVICES):
        time_machine.shift(1)
        phone_of(north, push_service)
    assert Device.objects.count() == devices.MOST_DEVICES
    assert not Device.objects.filter(endpoint=phone.endpoint).exists()


def test_tests_are_limited(phone):
    form = {"device": Device.objects.get().pk, "action": "test"}
    pages = [phone.client.post(SETTINGS, form, follow=True).text for _ in range(devices.TESTS_A_MINUTE + 1)]
    assert ["tests a minute" in page for page in pages[-2:]] == [False, True]


@pytest.mark.parametrize("way", ["login", "signup"])
def test_a_guests_device_and_choices_come_with_them(wait, push_service, is_called, north, way):
    north.set_password(PASSWORD)
    north.save()
    open_table("suit-game", User.objects.get(username="east"), north)
    client, phone = Client(), push_service.phone()
    client.post("/new/suit-game/bots/")
    subscribe(client, phone)
    client.post(SETTINGS, {"topics": ["invitations"]})
    assert is_called(phone, User.objects.get(is_guest=True))

    fields = {"login": "north", "password": PASSWORD, "username": "newcomer", "password1": PASSWORD}
    client.post(f"/accounts/{way}/", fields | {"email": "new@example.org"})
    account = User.objects.get(username="north" if way == "login" else "newcomer")
    assert client.get("/push/state/").json()["endpoint"] == phone.endpoint
    assert is_called(phone, account) and len(phone.messages) == 2
    assert topics.wanted_by(account) == ["invitations"]


def test_the_export_lists_devices_without_their_secrets_and_deletion_removes_them(phone, north, east):
    topics.choose(north, ["turns"])
    data = personal_data.read(north)
    assert [(one["browser"], one["system"]) for one in data["devices"]] == [("Chrome", "Android")]
    assert {"topic": "chat"} in data["muted_topics"]
    assert not any(secret in str(data) for secret in (phone.endpoint, *phone.keys.values()))
    deletion.delete_account(north)
    assert not Device.objects.exists() and not MutedTopic.objects.exists()


def test_the_key_follows_from_the_secret_key_in_every_version(settings):
    settings.SECRET_KEY = "k" * 50
    assert (
        keys.public_key()
        == "BMrmJC9Td_3Adqa7z7u5yGG8wV-xHtVZcwYLKNa5FR22Vpb1sjs6n8fABZvu_kVjfmRIxL8KtpfalVe0Leb8D4I"
    )


@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_push_carries_on_after_a_restore_and_repeats_nothing(phone, wait, tmp_path, monkeypatch, north, east):
    monkeypatch.setattr("games.work.heartbeat.is_beating", lambda: False)
    table = start_table("suit-game", north, east)
    open_table("jocasta", east, north)
    wait(seconds=10)
    call_command("backup", tmp_path / "site.backup", stdout=io.StringIO())
    move(table, north)
    phone.messages.clear()
    call_command("restore", tmp_path / "site.backup", "--replace", stdout=io.StringIO())
    wait(seconds=10)
    assert titles(phone) == ["Your turn · 4 Kingdoms Suit Game with east"]


def test_the_web_process_does_not_load_the_push_libraries(tmp_path):
    program = (
        "import sys, django; django.setup(); import config.urls; "
        "print({'games.notices.push.sending', 'http_ece', 'py_vapid'} & sys.modules.keys())"
    )
    environment = clean_environment(KINGPOST_DATA_DIR=tmp_path, DJANGO_SETTINGS_MODULE="config.settings")
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == "{'games.notices.push.sending'}"
