"""A newcomer's first minute, and a regular's home page, in a real browser."""

import re

from playwright.sync_api import expect

from games.models import Table
from tests.browser.playing import PHONE, make_move, visit
from tests.cast import move, start_table


def test_guest_plays_and_signs_up_on_a_phone_without_javascript(live_server, browser):
    page = visit(browser, live_server.url, viewport=PHONE, java_script_enabled=False)
    page.get_by_role("button", name=re.compile("Play bots.*Groats")).click()
    make_move(page, "roll")
    assert page.locator(".site-header-row").bounding_box()["height"] < 60

    page.get_by_role("button", name="Menu").click()
    page.locator("#site-menu").get_by_role("link", name="Sign up").click()
    for label, text in (
        ("Username", "south"),
        ("Email", "south@example.org"),
        ("Password", "a long way round"),
    ):
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Sign up").click()
    table = Table.objects.get()
    expect(page).to_have_url(live_server.url + table.get_absolute_url())
    assert table.names[0] == "south"


def test_home_follows_my_tables_and_tells_my_other_tabs(live_server, browser, north, east):
    table = start_table("john-o-groats", east, north)
    home = visit(browser, live_server.url, north, PHONE)
    rules = home.context.new_page()
    rules.goto(f"{live_server.url}/rules/")
    home.focus(f"#table-{table.id}")

    move(table, east)
    expect(home).to_have_title("(1) My tables · Kingpost", timeout=15_000)
    expect(home.locator("#announcer")).to_have_text("Your turn at 1 table.")
    expect(home.locator(f".my-turn #table-{table.id}")).to_be_focused()
    expect(rules).to_have_title(re.compile(r"^\(1\) "))
    expect(rules.get_by_role("link", name="Tables 1 awaiting you")).to_be_visible()
    assert home.errors == []
