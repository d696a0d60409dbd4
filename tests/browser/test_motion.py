"""Boards in motion, in Chromium: what moves, what stops it, its sounds, and a win."""

import pytest
from playwright.sync_api import expect

from games.services.playing import play
from tests.browser.playing import PHONE, come_back, control, make_move, visit
from tests.cast import move, play_on, seen_by, start_table

# Holds every animation at its start, so that no test races one. Also counts the sounds that are started.
HOLD = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  const animation = animate.apply(this, given);
  animation.pause();
  return animation;
};
window.voices = 0;
const start = AudioScheduledSourceNode.prototype.start;
OscillatorNode.prototype.start = function (at) { voices++; start.call(this, at); };
"""


@pytest.fixture
def sit(browser, live_server, north):
    def sit(table, **options):
        page = visit(browser, live_server.url + table.get_absolute_url(), north, PHONE, **options)
        page.add_init_script(HOLD)
        page.reload()
        return page

    return sit


def moving(page, selector):
    script = "selector => document.getAnimations().filter(one => one.effect.target.matches(selector)).length"
    return page.evaluate(script, selector)


def catch_up(page, table, user):
    come_back(page)
    page.wait_for_selector(f'#play[data-step="{seen_by(table, user).step_count}"]:not(.behind)')


def test_a_deal_never_delays_a_tap_and_reduced_motion_has_none(sit, north, east, south):
    table = start_table("four-kingdoms", north, east, south)
    page, calm = sit(table), sit(table, reduced_motion="reduce")
    assert moving(page, ".fk-card") == 0, "A reload deals nothing."
    for tab in (page, calm):
        tab.goto(f"{tab.url}?afresh")
    assert (moving(page, ".fk-held .fk-card"), moving(page, ".fk-fan .fk-card")) == (7, 14)
    assert moving(calm, "*") == 0
    page.locator(".fk-held").last.click(force=True)
    expect(page.locator("#choice.why")).to_be_visible()
    assert moving(page, ".fk-card") == 0


def test_a_card_flies_from_where_it_was_held_and_the_trick_is_swept_to_its_winner(sit, north, east):
    table = move(move(start_table("suit-game", north, east), north, "play 4"), east, "play 9")
    page = sit(table)
    held = control(page, "play 7").bounding_box()
    make_move(page, "play 7")
    flying = page.locator('.suits-trick [data-piece="7spades"]').bounding_box()
    assert abs(flying["x"] - held["x"]) < 3 and abs(flying["y"] - held["y"]) < 8

    move(table, east, "play 5")
    catch_up(page, table, north)
    assert moving(page, ".in-flight.playing-card") == 2
    expect(page.locator('[data-count="won-0"]')).to_have_attribute("data-showing", "0")
    expect(page.locator(".change")).to_have_text("+2")
    page.keyboard.press("Shift")
    expect(page.locator(".in-flight, [data-showing]")).to_have_count(0)
    expect(page.locator('[data-count="won-0"]')).to_have_text("2")
    assert page.errors == []


def test_a_piece_slides_and_a_skipped_die_shows_its_roll_with_sound_only_when_asked(sit, north, east):
    table = start_table("jocasta", east, north, options={"movement": "up-to"})
    page = sit(table)
    page.click("#about-summary")
    catch_up(page, move(table, east), north)
    assert (moving(page, ".jocasta-counter.flying"), page.evaluate("voices")) == (1, 0)
    assert moving(page, ".die")
    page.keyboard.press("Shift")
    expect(page.locator(".die use")).to_have_attribute("href", f"#art-die-{seen_by(table, north).view.die}")

    page.click("#sounds")
    page.reload()
    expect(page.locator("#sounds")).to_be_checked()
    make_move(page, seen_by(table, north).choices[0].move)
    page.wait_for_function("() => voices > 0")
    expect(page.locator("#sounds")).to_be_checked()


def test_gold_rains_once_and_only_on_a_winner(sit, north, east):
    won, lost = (start_table("jocasta", north, east) for _ in range(2))
    for table, leaver, rains in ((won, east, True), (lost, north, False)):
        page = sit(table)
        catch_up(page, play.resign(table.id, leaver), north)
        expect(page.locator(".winners .portrait")).to_have_count(1)
        assert bool(moving(page, ".confetti")) == rains
        page.reload()
        assert moving(page, ".confetti") == 0


def test_a_round_ends_on_its_summary_before_the_next_deal(sit, north, east, south):
    table = start_table("four-kingdoms", north, east, south)
    table = play_on(table, until=lambda table: sum(seen_by(table, north).view.hand_sizes) == 4)
    page = sit(table)
    play_on(table, until=lambda table: any(table.scores))
    come_back(page)
    expect(page.locator(".picture .fk-summary.closing")).to_contain_text("won round 1", timeout=15_000)
    page.keyboard.press("Shift")
    expect(page.locator(".fk-summary")).to_contain_text("won round 1")
    expect(page.locator(".fk-held")).to_have_count(7)
