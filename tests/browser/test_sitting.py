"""Sitting at a table in Chromium: staying up to date, following moves, one tap, talk and the past."""

from playwright.sync_api import expect

from games.models import Entry
from games.services.playing import talk
from tests.browser.playing import PHONE, answer_with, come_back, control, visit
from tests.cast import move, seen_by, start_table
from tests.harness.remote import Remote

HIDE = "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"


def sit(browser, live_server, table, user, **options):
    return visit(browser, live_server.url + table.get_absolute_url(), user, PHONE, **options)


def stop_time(page):
    page.clock.install()
    page.reload()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    # That jump may have sent a poll, which must not overlap what the test does next.
    expect(page.locator(".htmx-request")).to_have_count(0)


def test_a_stream_brings_a_move_and_a_hidden_tab_lets_go_of_it(make_site, browser):
    site = make_site()
    site.start("web")
    north = Remote(site, site.adduser("north"))
    seats = [{"user": "north"}, {"bot": "easy"}]
    table = north.post("tables/", {"game": "suit-game", "seats": seats, "visibility": "public"})
    page = visit(browser, f"{site.url}/tables/{table['id']}/")
    # No timer runs from here on, so nothing can come by polling.
    stop_time(page)
    north.move(table)
    expect(page.locator("#announcer")).to_contain_text("north chose a card", timeout=15_000)

    page.evaluate(HIDE, True)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/stream/")):
        come_back(page)
    north.post(f"tables/{table['id']}/resign/")
    page.evaluate(HIDE, False)
    come_back(page)
    page.wait_for_selector("#result-heading", state="attached")
    assert page.errors == []


def test_polling_brings_news_and_wipes_nothing_half_done(browser, live_server, north, east):
    table = start_table("suit-game", north, east)
    page = sit(browser, live_server, table, north)
    answer_with(page, "**/stream/", status=429)
    page.reload()
    control(page, "play 5").click()
    page.click("#ahead-summary")
    page.select_option("#queued-1", "play K")
    page.select_option("#queued-2", "play 9")
    page.fill("#chat-text", "Good lu")
    talk.say(table.id, east, "Hello")
    page.wait_for_selector(".chat-line")
    expect(page.locator("#announcer")).to_have_text("east says: Hello")

    page.keyboard.type("ck\n")
    page.wait_for_selector(".chat-line.mine:has-text('Good luck')")
    expect(page.locator("#chat-text")).to_have_value("")
    expect(page.locator("#choice")).to_have_text("Play the 5")
    page.click("#notes summary")
    page.fill("#note-text", "Keep the Ace")
    page.click("#queue-save")
    page.wait_for_selector("#queue-clear")
    page.wait_for_selector("#note-outcome :text('Saved')")
    seen = seen_by(table, north)
    assert (seen.seat.queue, talk.note(seen.table, north)) == (["play K", "play 9"], "Keep the Ace")


def test_a_rush_of_moves_is_followed_one_by_one_until_i_act(browser, live_server, north, east, south, west):
    table = start_table("suit-game", north, east, south, west)
    calm = sit(browser, live_server, table, north, reduced_motion="reduce")
    page = sit(browser, live_server, table, north)
    answer_with(page, "**/stream/", status=429)
    stop_time(page)
    calm.evaluate(HIDE, True)
    for user in (east, south, west):
        move(table, user)
    calm.evaluate(HIDE, False)
    for tab in (calm, page):
        come_back(tab)
        tab.wait_for_selector('#play[data-step="4"]')
    assert calm.locator(".picture").count() == 0

    expect(page.locator("#following")).to_contain_text("east chose a card.")
    page.clock.run_for(900)
    expect(page.locator("#following")).to_contain_text("south chose a card.")
    control(page, "play 5").click()
    expect(page.locator(".picture")).to_have_count(0)
    expect(page.locator("#confirm")).to_be_enabled()


def test_one_tap_moves_but_not_a_finger_left_over_from_the_last_table(browser, live_server, north, east):
    north.confirm_moves = False
    north.save()
    first, second = (start_table("suit-game", north, east) for _ in range(2))
    page = sit(browser, live_server, first, north)
    stop_time(page)
    control(page, "play 5").click()
    page.clock.run_for(1)
    page.wait_for_selector(".confirm-bar #next")
    assert page.title().startswith("(1) Waiting for east")
    page.clock.run_for(500)
    page.click("#next")
    page.wait_for_url(f"**{second.get_absolute_url()}")

    control(page, "play 9").click()
    page.clock.run_for(1000)
    page.keyboard.press("ArrowRight")
    page.clock.run_for(1000)
    expect(page.locator("#choice")).to_have_text("Play the 10")
    assert list(Entry.objects.filter(kind="move").values_list("move", flat=True)) == ["play 5"]


def test_arrow_keys_step_through_the_past(browser, live_server, north, east):
    table = move(move(start_table("suit-game", north, east), north), east)
    page = visit(browser, f"{live_server.url}/tables/{table.id}/position/", north)
    for key, step in (("ArrowLeft", 2), ("Home", 1), ("ArrowRight", 2)):
        page.keyboard.press(key)
        page.wait_for_selector(f"#announcer:has-text('Step {step} of 3')", state="attached")
    assert page.url.endswith("?step=2")
    assert page.errors == []
