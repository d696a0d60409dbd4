"""The coached round, a new game's cards, and the sheets that open over a board."""

from playwright.sync_api import expect

from games.services.opening import lobby
from games.services.playing import talk
from games.web.lesson.script import STAGES
from tests.browser.audit import COLOUR_RULES, serious_faults
from tests.browser.playing import PHONE, come_back, control, make_move, visit
from tests.cast import move, open_table, seen_by, start_table


def test_a_visitor_wins_the_coached_round_on_a_small_phone(browser, live_server, db):
    page = visit(browser, live_server.url, viewport=PHONE, reduced_motion="reduce")
    page.click("#lesson-offer")
    for stage in STAGES[:-1]:
        expect(page.locator(".coach h2")).to_have_text(stage.heading)
        hand, bar = (page.locator(part).last.bounding_box() for part in (".fk-held", ".confirm-bar"))
        assert hand["y"] + hand["height"] <= bar["y"] + 1
        if stage.heading == "Your decision":
            make_move(page, "play yellow-queen")
            expect(page.locator("#refusal")).to_contain_text("is not royal")
            expect(page.locator("#choice")).to_have_text(stage.task)
        if stage.move:
            control(page, stage.move).click()
        page.click("#confirm, #onward")
    expect(page.locator("#result-heading")).to_contain_text("You won the round")
    assert page.url.endswith(f"?stage={len(STAGES)}")
    assert page.errors == []


def test_a_new_game_explains_itself_until_dismissed_and_keeps_its_rules_at_hand(browser, live_server, north):
    table = start_table("suit-game", north, "easy")
    page = visit(browser, live_server.url + table.get_absolute_url(), north, PHONE, newcomer=True)
    assert serious_faults(page, dark_rules=COLOUR_RULES, within="#intro") == []
    assert page.locator("#intro").evaluate("(cards) => cards.scrollWidth <= cards.clientWidth")
    for count in ("1 of 3", "2 of 3", "3 of 3"):
        expect(page.locator("#intro-count")).to_have_text(count)
        page.click("#intro-next")
    expect(page.locator("#intro")).to_be_hidden()
    page.click("#rules-opener")
    expect(page.locator("#rules-sheet .ladder")).to_be_in_viewport()
    assert serious_faults(page, dark_rules=COLOUR_RULES, within="#rules-sheet") == []
    page.reload()
    expect(page.locator("#intro")).to_have_count(0)


def test_the_board_follows_the_game_at_once_after_the_cards_are_dismissed(browser, live_server, north, east):
    table = start_table("suit-game", north, east)
    page = visit(browser, live_server.url + table.get_absolute_url(), north, PHONE, newcomer=True)
    # Time stands still, so that a board that is held back for a while never comes.
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)
    page.click("#intro-skip")
    move(table, east)
    come_back(page)
    page.wait_for_selector(f'#play[data-step="{seen_by(table, north).step_count}"]', state="attached")


def test_chat_starts_before_the_game_opens_over_the_board_and_is_marked_read(
    browser, live_server, north, east, south
):
    table = open_table("suit-game", north, east, south)
    lobby.join(table.id, east)
    page = visit(browser, live_server.url + table.get_absolute_url(), north, PHONE)
    talk.say(table.id, east, "Ready?")
    page.fill("#chat-text", "Nearly")
    page.click("#chat-send")
    expect(page.locator(".chat-line")).to_have_text(["east Ready?", "north Nearly"])

    page.goto("about:blank")
    lobby.join(table.id, south)
    talk.say(table.id, south, "Sorry I am late")
    page.goto(live_server.url + table.get_absolute_url())
    expect(page.locator("#unread")).to_have_text("1 unread")
    with page.expect_response("**/chat-read/"):
        page.click("#chat-link")
    expect(page.locator("#chat-text")).to_be_in_viewport()
    expect(page.locator("#unread")).to_have_count(0)
    assert (page.evaluate("scrollY"), seen_by(table, north).seat.chat_read) == (0, 3)
    assert page.errors == []
