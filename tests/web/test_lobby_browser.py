"""The waiting page in a real browser."""

from django.conf import settings
from playwright.sync_api import expect

from games.services import lobby
from tests.cast import open_table


def test_page_follows_the_seats_without_wiping_typing(live_server, browser, client, north, east, south):
    table = open_table("suit-game", north, east, south)
    client.force_login(north)
    page = browser.new_page()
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
