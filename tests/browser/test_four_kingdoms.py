"""Four Kingdoms in Chromium: a whole game, a phone, the keyboard, and no JavaScript."""

from playwright.sync_api import expect

from games.models import Entry
from games.services.playing import bots
from games.store import lookup
from tests.browser.audit import serious_faults
from tests.browser.playing import (
    PHONE,
    answer_with,
    come_back,
    confirm,
    control,
    make_move,
    scrolls_sideways,
    visit,
)
from tests.cast import make_user, move, play_on, seen_by, start_table


def awaited(table):
    return next((seat.user for seat in lookup.table(table.id).all_seats if seat.awaited), None)


def last_move():
    return Entry.objects.filter(kind="move").latest("number").move


def test_two_people_finish_a_game_by_clicking(live_server, browser, north, south):
    table = start_table("four-kingdoms", north, "easy", south, "easy", options={"crusade": True})
    url = live_server.url + table.get_absolute_url()
    # The phone plays every animation, so the desk need not.
    pages = {
        north: visit(browser, url, north, reduced_motion="reduce"),
        south: visit(browser, url, south, PHONE),
    }
    bots.play_bots(table.id)
    while lookup.table(table.id).status == "playing":
        if user := awaited(table):
            page = pages[user]
            come_back(page)
            page.wait_for_selector(f'#play[data-step="{seen_by(table, user).step_count}"]')
            # Rash crusades keep the game short.
            if page.locator("[name=pick-crusade]").count():
                control(page, "on", "pick-crusade").click()
            page.locator("label:has(> [name=move]):visible").first.click()
            confirm(page)
        bots.play_bots(table.id)
    assert max(lookup.table(table.id).scores) >= 10
    for page in pages.values():
        expect(page.locator("#result-heading")).to_contain_text("won")
        expect(page.locator("#announcer")).to_contain_text("10 gold")
        assert page.errors == []


def test_a_hand_of_eight_and_confirm_fit_a_phone(live_server, browser, north, east, south):
    table = start_table("four-kingdoms", north, east, south)
    speaker = awaited(table)
    move(table, speaker, next(c.move for c in seen_by(table, speaker).choices if c.move != "pass"))
    page = visit(browser, live_server.url + table.get_absolute_url(), awaited(table), PHONE)
    cards = [card.bounding_box() for card in page.locator(".fk-held").all()]
    button = page.locator("#confirm").bounding_box()
    assert len(cards) == 8
    for box in [*cards, button]:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= PHONE["width"] - box["width"]
    assert all(card["y"] + card["height"] <= button["y"] for card in cards)
    assert button["y"] + button["height"] <= PHONE["height"]
    assert not scrolls_sideways(page)
    assert page.locator(".fk-corner").evaluate_all("all => all.every(c => c.scrollWidth <= c.clientWidth)")
    assert serious_faults(page, light_rules={}, dark_rules={}) == []
    page.locator(".fk-held").last.click()
    confirm(page)
    page.screenshot()  # Waits for a frame, which is when a browser adjusts its scroll position.
    assert page.evaluate("scrollY") == 0


def test_long_names_never_widen_the_page(live_server, browser, north):
    table = start_table("four-kingdoms", north, make_user("w" * 24), "easy")
    page = visit(browser, live_server.url + table.get_absolute_url(), north, PHONE)
    assert not scrolls_sideways(page)
    play_on(table)
    come_back(page)
    expect(page.locator(".fk-rounds")).to_be_visible()
    assert not scrolls_sideways(page)
    page.click("#history-link")
    expect(page.locator(".full-history")).to_be_visible()
    assert not scrolls_sideways(page)


def test_plague_and_a_crusade_need_no_javascript(live_server, browser, north, east, south, west):
    table = start_table("four-kingdoms", north, east, south, west, options={"plague": True, "crusade": True})
    user = awaited(table)
    page = visit(browser, live_server.url + table.get_absolute_url(), user, java_script_enabled=False)
    cards = seen_by(table, user).view.hand[:4]
    for card in cards:
        control(page, card, "part").click()
    make_move(page, "plague …")
    assert last_move() == " ".join(["plague", *cards])
    crusade = next(c.move for c in seen_by(table, user).choices if c.move.endswith("crusade"))
    control(page, "on", "pick-crusade").click()
    make_move(page, crusade)
    assert last_move() == crusade


def test_news_keeps_a_half_made_choice_and_the_focus(live_server, browser, north, east, south, west):
    table = start_table("four-kingdoms", north, east, south, west, options={"plague": True, "thief": True})
    user = awaited(table)
    page = visit(browser, live_server.url + table.get_absolute_url(), user)
    cards = seen_by(table, user).view.hand[:4]
    page.focus(f'[name=part][value="{cards[0]}"]')
    page.keyboard.press("Space")
    expect(page.locator("#confirm")).to_be_disabled()

    move(table, [north, east, south, west][(seen_by(table, user).number + 2) % 4], "watch")
    expect(page.locator("#announcer")).to_contain_text("kept watch")
    expect(page.locator("#choice")).to_have_text("Call Plague: choose 3 more")
    for key in ["Tab", "Space"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#status")).to_be_focused()
    assert last_move() == " ".join(["plague", *cards])

    page.locator(".fk-held").first.click(force=True)
    expect(page.locator("#choice")).to_contain_text("You cannot play now.")
    assert page.errors == []


def test_a_lost_connection_and_an_expired_login_leave_the_board_alone(
    live_server, browser, north, east, south
):
    table = start_table("four-kingdoms", north, east, south)
    page = visit(browser, live_server.url + table.get_absolute_url(), awaited(table))
    answer_with(page, "**/move/*", status=502, body="Bad gateway", times=1)
    control(page, "pass").click()
    page.click("#confirm")
    expect(page.locator("#connection")).to_contain_text("safe to confirm again")
    confirm(page)
    expect(page.locator("#connection")).to_be_hidden()
    assert last_move() == "pass"

    page.context.clear_cookies()
    come_back(page)
    page.wait_for_url("**/accounts/login/**")
    expect(page.locator("#live")).to_have_count(0)
