"""Managing webhooks through the API and the settings pages."""

import pytest

from accounts.models import Scope
from games.domain.refusals import Forbidden
from games.models.webhooks import Webhook
from games.notices.webhooks import managing
from tests.cast import work
from tests.games.api.client import Api, problem

pytestmark = pytest.mark.usefixtures("target")
PAGE = "/accounts/settings/webhooks/"


def routes(webhook_id):
    one = f"webhooks/{webhook_id}/"
    return [
        ("GET", one),
        ("PUT", one),
        ("DELETE", one),
        ("POST", f"{one}test/"),
        ("GET", f"{one}deliveries/"),
    ]


def test_a_webhook_is_added_switched_off_tested_and_deleted_over_the_api(target, north):
    api = Api(north, [Scope.MANAGE])
    added = api.post("webhooks/", {"url": target.url, "shape": "slack"})
    one = f"webhooks/{added.json()['id']}/"
    assert (added.status_code, api.everything("webhooks/")) == (201, [added.json()])
    assert api.send("PUT", one, {"active": False}).json()["active"] is False

    assert api.post(f"{one}test/").status_code == 202
    work()
    (logged,) = api.everything(f"{one}deliveries/")
    assert (logged["status"], logged["http_status"]) == ("delivered", 204)
    assert logged["body"].encode() == target.requests[0].body

    assert api.send("DELETE", one).status_code == 204
    assert problem(api.get(one)) == (404, "not_found")


def test_only_its_owner_with_the_manage_scope_reaches_a_webhook(target, north, stranger, client):
    webhook = managing.add(north, target.url)
    weak, other = Api(north, [Scope.READ, Scope.PLAY]), Api(stranger)
    for method, path in [("GET", "webhooks/"), ("POST", "webhooks/"), *routes(webhook.pk)]:
        assert Api().send(method, path).status_code == 401
        assert weak.send(method, path).status_code == 403
    for method, path in routes(webhook.pk) + routes("%00"):
        assert other.send(method, path, {"active": False}).status_code == 404
    assert other.everything("webhooks/") == []

    page = f"{PAGE}{webhook.pk}/"
    assert client.get(page).status_code == 302
    client.force_login(stranger)
    assert client.get(page).status_code == client.post(page, {"action": "delete"}).status_code == 404


def test_bad_input_names_its_field(target, north, settings):
    settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE = False
    api, loopback = Api(north), target.url.replace("hooks.example.org", "127.0.0.1")
    for field, value in [("url", loopback), ("url", []), ("shape", "irc"), ("types", ["x"]), ("types", [{}])]:
        answer = api.post("webhooks/", {"url": target.url, field: value})
        assert (answer.status_code, answer.json()["field"]) == (400, field)
    assert not Webhook.objects.exists()


def test_webhooks_and_tests_are_limited(target, north):
    api = Api(north)
    added = [api.post("webhooks/", {"url": target.url}) for _ in range(6)]
    tests = [api.post(f"webhooks/{added[0].json()['id']}/test/") for _ in range(5)]
    api.send("DELETE", f"webhooks/{added[0].json()['id']}/")
    tests.append(api.post(f"webhooks/{added[1].json()['id']}/test/"))
    assert [answer.status_code for answer in added] == [201] * 5 + [409]
    assert [answer.status_code for answer in tests] == [202] * 5 + [429]


def test_the_shape_follows_the_host_unless_it_is_given(target, north, monkeypatch):
    assert managing.add(north, target.url).shape == "json"
    monkeypatch.setitem(managing.SHAPES_BY_HOST, "hooks.example.org", "slack")
    assert [managing.add(north, target.url, shape).shape for shape in ("", "json")] == ["slack", "json"]


def test_a_guest_is_asked_to_sign_up_first(target, north):
    north.is_guest = True
    with pytest.raises(Forbidden, match="Sign up"):
        managing.add(north, target.url)


def test_the_pages_add_test_and_delete_a_webhook(target, north, client):
    client.force_login(north)
    form = {"url": "nonsense", "shape": "discord", "types": ["your_turn"]}
    assert "must start with https://" in client.post(PAGE, form).text
    page = client.post(PAGE, form | {"url": target.url + "<b>"})["Location"]
    assert page in client.get(PAGE).text

    target.status = 404
    client.post(page, {"action": "test"})
    work()
    shown = client.get(page).text
    assert "It answered 404." in shown and "key=1&lt;b&gt;" in shown and "Next try" not in shown
    assert "Switch on" in client.post(page, {"action": "off"}, follow=True).text
    client.post(page, {"action": "delete"})
    assert not Webhook.objects.exists()
