"""A Four Kingdoms match in Chromium: two phones at once, the keyboard, and no JavaScript."""

import pytest
from playwright.sync_api import expect

from games.models import Entry
from games.services.playing import bots
from games.store import lookup
from tests.browser.audit import serious_faults
from tests.browser.playing import PHONE, come_back, control, make_move, scrolls_sideways, visit
from tests.cast import move, play_on, seen_by, start_table

MATCH = "four-kingdoms-match"
CHOICE = "label:has(> [name=move]):visible"


@pytest.fixture
def table(live_server, north, east, south, west):
    """Rounds 1, 5 and 9 await east."""
    return start_table(MATCH, north, east, south, west)


def shows(page, number):
    expect(page.locator("#play")).to_have_attribute("data-round", str(number))


def moves():
    return [entry.move for entry in Entry.objects.filter(kind="move").order_by("number")]


def test_two_people_finish_a_match_on_phones_at_the_same_time(live_server, browser, north, south):
    table = start_table(MATCH, north, "easy", south, "easy", options={"laps": "1"})
    url = live_server.url + table.get_absolute_url()
    pages = {user: visit(browser, url, user, PHONE, reduced_motion="reduce") for user in (north, south)}
    together = 0
    while bots.play_bots(table.id) or lookup.table(table.id).status == "playing":
        awaited = {user: seen_by(table, user) for user in pages if seen_by(table, user).my_turn}
        for user, seen in awaited.items():
            come_back(pages[user])
            pages[user].wait_for_selector(f'#play[data-step="{seen.step_count}"]', state="attached")
            pages[user].locator(CHOICE).first.click()
        # Both have chosen before either confirms, so one of them moves on a board that has just changed.
        for user in awaited:
            with pages[user].expect_response(lambda answer: answer.request.method == "POST") as sent:
                pages[user].click("#confirm")
            assert 'id="refusal"' not in sent.value.text()
        together += len(awaited) == 2
    assert together > 5
    for page in pages.values():
        come_back(page)
        expect(page.locator("#result-heading")).to_be_visible()
        expect(page.locator(".round-tab:is(.won, .lost)")).to_have_count(4)
        assert page.errors == []


def test_the_board_goes_on_to_my_next_round_and_a_choice_stays_in_its_own(
    live_server, browser, table, north, east
):
    page = visit(browser, live_server.url + table.get_absolute_url(), east, PHONE)
    control(page, "pass").click()
    move(table, north, "round 4 pass")
    come_back(page)
    expect(page.locator("#round-4")).to_contain_text("Your turn")
    expect(page.locator('[value="pass"][name=move]')).to_be_checked()
    page.click("#round-5")
    shows(page, 5)
    expect(page.locator("[name=move]:checked")).to_have_count(0)
    # Round 4 came late, so it waits for those that are on the clock.
    for number in (9, 1, 4):
        make_move(page, "pass")
        shows(page, number)
    assert moves() == [f"round {number} pass" for number in (4, 5, 9, 1)]
    assert page.errors == []


def test_a_move_in_another_round_does_not_take_the_card_from_under_my_finger(
    live_server, browser, table, north, east
):
    page = visit(browser, live_server.url + table.get_absolute_url(), east, PHONE, reduced_motion="reduce")
    # Time stands still, so that a slow machine cannot make the press a long one.
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    control(page, "pass").hover()
    page.mouse.down()
    with page.expect_response(lambda answer: "/changes/" in answer.url and answer.status == 200) as news:
        move(table, north, "round 4 pass")
        come_back(page)
    news.value.finished()
    page.mouse.up()
    page.evaluate("delete performance.now")
    expect(page.locator("#round-4")).to_contain_text("Your turn")
    expect(page.locator('[value="pass"][name=move]')).to_be_checked()


def test_twelve_rounds_a_hand_and_past_battles_fit_small_phones(live_server, browser, table, north):
    def late_in_a_round(table):
        return any(view.turn == 0 and view.finished_battles[2:] for view in seen_by(table, north).view.rounds)

    views = seen_by(play_on(table, until=late_in_a_round), north).view.rounds
    number = next(view.round_number for view in views if view.turn == 0 and view.finished_battles[2:])
    page = visit(browser, f"{live_server.url}{table.get_absolute_url()}?round={number}", north, PHONE)
    expect(page.locator(".fk-chip")).to_have_count(4 * len(views[number - 1].finished_battles))
    card, bar = (page.locator(part).first.bounding_box() for part in (".fk-held", ".confirm-bar"))
    assert card["y"] + card["height"] <= bar["y"] + 2
    assert serious_faults(page, light_rules={}, dark_rules={}) == []
    page.set_viewport_size({"width": 320, "height": 568})
    assert not scrolls_sideways(page)
    tabs = [tab.bounding_box() for tab in page.locator(".round-tab").all()]
    assert [(tab["width"] >= 44, tab["height"] >= 32) for tab in tabs] == [(True, True)] * 12


def test_the_keyboard_picks_a_round_and_moves_in_it(live_server, browser, table, east):
    page = visit(browser, live_server.url + table.get_absolute_url(), east)
    page.focus("#round-1")
    for key in (*["ArrowLeft"] * 4, "Enter"):
        page.keyboard.press(key)
    shows(page, 9)
    expect(page.locator("#round-9")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Showing round 9. Your turn.")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    shows(page, 1)
    assert moves() == ["round 9 pass"]


def test_a_turn_is_taken_without_javascript(live_server, browser, table, east):
    page = visit(browser, live_server.url + table.get_absolute_url(), east, PHONE, java_script_enabled=False)
    page.click("#round-5")
    for number in (5, 9, 1):
        shows(page, number)
        control(page, "pass").click()
        page.click("#confirm")
    expect(page.locator("#choice")).to_have_text("Round 1. Waiting for south.")
    assert moves() == ["round 5 pass", "round 9 pass", "round 1 pass"]
