"""Push in Chromium: the offer, the service worker's notifications, and its offline page.

A real `subscribe` would contact the browser's maker, so the pages get a stand-in that subscribes at the
loopback service. What that decrypts is handed to the service worker through the debugging protocol.
"""

import json
from datetime import timedelta

import pytest
from django.db import connections
from playwright.sync_api import expect

from games.models.push import Device
from games.notices.push import keys
from tests.browser.playing import PHONE, answer_with, come_back, make_move, visit
from tests.cast import move, open_table, start_table, work
from tests.harness.programs import WHOLE_CHROMIUM, wait_for

SETTINGS = "/accounts/settings/notifications/"
STAND_IN = """(subscription) => {
  const held = () => localStorage.subscribedWith && {
    endpoint: subscription.endpoint,
    options: { applicationServerKey: new Uint8Array(localStorage.subscribedWith.split(",")).buffer },
    toJSON: () => subscription,
    unsubscribe: async () => localStorage.removeItem("subscribedWith"),
  };
  PushManager.prototype.getSubscription = async () => held() ?? null;
  PushManager.prototype.subscribe = async (options) => {
    localStorage.subscribedWith = options.applicationServerKey;
    return held();
  };
  navigator.setAppBadge = async (count) => { window.badge = count; };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, tag, data }) => [title, tag, data.navigate])"""


@pytest.fixture
def chromium_names():
    """The headless shell has no notifications."""
    return WHOLE_CHROMIUM


@pytest.fixture
def phone(push_service):
    return push_service.phone()


@pytest.fixture
def open_on_phone(browser, live_server, settings, monkeypatch, phone):
    settings.KINGPOST_SITE_URL = live_server.url
    monkeypatch.setattr("games.store.pushes.WAIT", timedelta())

    def open_on_phone(path, user, script=""):
        page = visit(browser, f"{live_server.url}/", user, PHONE, permissions=["notifications"])
        page.context.add_init_script(f"({STAND_IN})({json.dumps(phone.subscription)}); {script}")
        page.goto(live_server.url + path)
        return page

    yield open_on_phone
    connections.close_all()


def hand_to_worker(page, origin, data):
    session, registrations = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    session.send("ServiceWorker.enable")
    wait_for(
        lambda: page.evaluate("navigator.serviceWorker.ready.then(() => true)") and registrations,
        "the worker",
    )
    push = {"origin": origin, "registrationId": registrations[0]["registrationId"], "data": data}
    session.send("ServiceWorker.deliverPushMessage", push)


def wait_until_shown(page, notifications):
    wait_for(lambda: sorted(page.evaluate(SHOWN)) == sorted(notifications), f"just {notifications}", 15)


def test_from_the_offer_to_a_notification_that_clears_itself(open_on_phone, live_server, phone, north, east):
    table = start_table("suit-game", north, east)
    page = open_on_phone(table.get_absolute_url(), north)
    page.wait_for_selector("#push-offer [data-push-on]:not([hidden])", state="attached")
    expect(page.locator("#push-offer")).to_be_hidden()
    make_move(page, "play K")
    page.get_by_role("button", name="Notify me").click()
    expect(page.get_by_text("Notifications are on.")).to_be_visible()

    page.goto(live_server.url + SETTINGS)
    expect(page.locator("#devices")).to_contain_text("This device")
    move(table, east)
    work()
    [message] = phone.messages
    for data in (json.dumps(message), json.dumps(message), "not JSON"):
        hand_to_worker(page, live_server.url, data)
    unreadable = ["Kingpost", "news", "/"]
    wait_until_shown(page, [[message["notification"]["title"], table.id, table.url], unreadable])

    # The move is made on another device.
    move(table, north)
    come_back(page)
    wait_until_shown(page, [unreadable])
    assert page.evaluate("badge") == 0

    page.click(".menu-button")
    page.get_by_role("button", name="Log out").click()
    wait_until_shown(page, [])
    page.wait_for_function("() => !localStorage.subscribedWith")
    assert not Device.objects.exists() and page.errors == []


def test_the_page_believes_only_the_server_and_follows_a_new_key(open_on_phone, north):
    page = open_on_phone(SETTINGS, north)
    turn_on = page.get_by_role("button", name="Turn on notifications")
    answer_with(page, "**/push/subscribe/", status=302, headers={"Location": "/"}, times=1)
    turn_on.click()
    expect(page.get_by_text("Notifications are not on.")).to_be_visible()
    turn_on.click()
    expect(page.locator("#devices")).to_contain_text("This device")

    page.evaluate("localStorage.subscribedWith = '4,1,2'")
    page.reload()
    current = ",".join(map(str, keys.decode(keys.public_key())))
    page.wait_for_function("key => localStorage.subscribedWith === key", arg=current)

    page.get_by_role("button", name="Remove").click()
    expect(turn_on).to_be_visible()
    assert not Device.objects.exists()


def test_an_iphone_is_told_of_the_home_screen_and_not_now_is_remembered(open_on_phone, north):
    iphone = """delete window.PushManager; navigator.standalone = false;
      Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });"""
    page = open_on_phone(open_table("suit-game", north, None).get_absolute_url(), north, iphone)
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Notify me")).to_be_hidden()
    page.get_by_role("button", name="Not now").click()
    page.reload()
    page.wait_for_selector("[data-push=install]:not([hidden])", state="attached")
    expect(page.locator("#push-offer")).to_be_hidden()


def test_the_site_installs_and_stores_no_table(open_on_phone, north, east):
    table = start_table("suit-game", north, east)
    page = open_on_phone(table.get_absolute_url(), north)
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.reload()
    assert page.evaluate("navigator.serviceWorker.controller !== null")
    faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    stored = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((one) => one.url)"
    )
    assert [url.rstrip("/").rpartition("/")[2] for url in stored] == ["offline", "site.css", "logo.svg"]

    # A tap on the table's notification loads the open page again. No protocol can make the tap itself.
    with page.expect_event("load"):
        page.context.service_workers[0].evaluate("url => void openPage(url)", table.url)
    assert len(page.context.pages) == 1

    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#play")).to_be_visible()
