"""The waiting page in a real browser."""

import pytest
from django.conf import settings
from django.db import connections
from playwright.sync_api import expect

from games.services.opening import lobby
from tests.cast import open_table


@pytest.fixture
def page(browser):
    yield browser.new_page()
    # Django opens a separate connection beside Playwright's event loop, and nothing else closes it.
    connections.close_all()


def test_page_follows_the_seats_without_wiping_typing(live_server, page, client, north, east, south):
    table = open_table("suit-game", north, east, south)
    client.force_login(north)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
    page.clock.install()
    page.goto(live_server.url + table.get_absolute_url())
    page.click("#change-2 summary")
    page.locator("[name=seat2-name]").press_sequentially("we")

    lobby.join(table.id, east)
    page.clock.fast_forward(1500)
    expect(page.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()
    page.keyboard.type("st")
    expect(page.locator("[name=seat2-name]")).to_have_value("west")

    lobby.join(table.id, south)
    page.clock.fast_forward(1500)
    expect(page.locator("#waiting")).to_have_count(0)
    assert page.url.endswith(table.get_absolute_url())
