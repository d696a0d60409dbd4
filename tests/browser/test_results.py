"""The end of a game in Chromium."""

from playwright.sync_api import expect

from games.services.results import ratings
from tests.browser.playing import PHONE, visit
from tests.cast import start_table


def test_the_change_of_rating_appears_without_a_reload(browser, live_server, north, east):
    table = start_table("jocasta", north, east, rated=True)
    page = visit(browser, live_server.url + table.get_absolute_url(), north, PHONE)
    page.click("#resign-link")
    page.click("button.danger")
    expect(page.locator("#rating-change")).to_contain_text("being worked out")
    ratings.rate(table.id)
    expect(page.locator("#rating-change")).to_contain_text("Your rating fell by", timeout=15_000)
    expect(page.locator("#result-heading")).to_have_text("east won")
    assert page.errors == []
