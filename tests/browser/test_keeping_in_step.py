"""A table's page in Chromium shows nothing that a restore undid, and nothing ahead of its board."""

from playwright.sync_api import expect

from tests.browser.playing import PHONE, answer_with, come_back, control, make_move, visit
from tests.browser.test_sitting import sit, stop_time
from tests.cast import move, play_on, start_table
from tests.harness.remote import Remote


def test_an_open_page_drops_the_board_that_a_restore_undid(make_site, browser, tmp_path):
    site, backup = make_site(), tmp_path / "site.backup"
    site.start("web")
    east = Remote(site, site.adduser("east"))
    seats = [{"user": "east"}, {"open": True}]
    table = east.post("tables/", {"game": "suit-game", "seats": seats, "visibility": "public"})
    at = f"tables/{table['id']}/"
    page = visit(browser, f"{site.url}/{at}?invite={table['invite']}", viewport=PHONE)
    page.fill("#id_guest_name", "north")
    page.click("#as-guest")
    page.wait_for_selector("#play")
    site.command("backup", backup)

    make_move(page, "play K")
    lost = east.move(east.get(at), "play 2")
    page.wait_for_selector("#play[data-my-turn]")
    expect(control(page, "play K")).to_have_count(0)
    control(page, "play 5").click()
    site.stop()
    site.command("restore", backup, "--replace")
    with page.expect_event("load", timeout=120_000):
        site.start("web")

    expect(page.locator("#restored")).to_be_visible()
    expect(page.locator("#move-form :checked")).to_have_count(0)
    make_move(page, "play K")
    east.move(east.get(at), "play 3")
    assert east.call("POST", f"{at}moves/", {"move": "play 4", "prompt": lost["prompt"]}).status_code == 409


def test_the_bar_and_the_result_wait_for_the_board(browser, live_server, north, east, south):
    table = start_table("suit-game", north, east, south)
    move(table, north)
    page = sit(browser, live_server, table, north)
    answer_with(page, "**/stream/", status=429)
    stop_time(page)
    bar, steps = page.locator(".confirm-bar"), page.locator("#play .steps").first
    title = page.title()

    move(table, east)
    move(table, south)
    come_back(page)
    expect(page.locator("#following")).to_contain_text("east chose a card.")
    expect(bar).not_to_contain_text("Choose your move", use_inner_text=True)
    expect(steps).not_to_contain_text("south chose", use_inner_text=True)
    assert page.title().endswith(title)
    page.clock.run_for(900)
    assert "Your turn" in page.title()
    expect(bar).to_contain_text("Choose your move", use_inner_text=True)
    expect(steps).to_contain_text("south chose", use_inner_text=True)

    page.clock.run_for(900)
    expect(page.locator(".htmx-request")).to_have_count(0)
    play_on(table)
    come_back(page)
    page.wait_for_selector("#result-heading", state="attached")
    expect(page.locator("#following")).to_be_visible()
    expect(page.locator("#result-heading")).to_be_hidden()
    page.clock.run_for(7000)
    expect(page.locator("#result-heading")).to_be_visible()
    expect(page.locator("#status")).to_be_focused()
