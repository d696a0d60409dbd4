"""The boards of the four smaller games in Chromium. The seeds are ones that give short games."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.audit import serious_faults
from tests.browser.playing import PHONE, come_back, confirm, control, make_move, pick, scrolls_sideways, visit
from tests.cast import move, play_on, seen_by, start_table


@pytest.fixture
def sit(browser, live_server, north):
    """North's page at a table, on a phone."""
    return lambda table, **options: visit(
        browser, live_server.url + table.get_absolute_url(), north, PHONE, **options
    )


def my_turns(table, user):
    """The user's perspective and a sensible move, at each of their turns. The others move in between."""
    rng = Random(1)
    while True:
        table = play_on(table, until=lambda table: table.seat_of(user.pk).awaits_person)
        seen = seen_by(table, user)
        if not seen.my_turn:
            return
        yield seen, table.game.bots["easy"](seen.view, tuple(choice.move for choice in seen.choices), rng)


def catch_up(page, seen):
    come_back(page)
    page.wait_for_selector(f'#play[data-step="{seen.step_count}"]')


def tap(page, chosen):
    """Chooses a move, by way of its card or piece if it takes two steps."""
    pick(page, chosen)
    control(page, chosen).click()


def assert_finished(page, table, user):
    assert seen_by(table, user).table.winners
    page.reload()
    expect(page.locator("#result-heading")).to_be_visible()
    assert page.errors == []


def assert_fits_a_phone(page, smallest=44):
    assert not scrolls_sideways(page)
    page.evaluate("scrollTo(0, 0)")
    bar = page.locator(".confirm-bar").bounding_box()
    assert bar["y"] + bar["height"] <= PHONE["height"] + 1
    boxes = page.locator(".offer:visible").evaluate_all("all => all.map(one => one.getBoundingClientRect())")
    assert boxes
    for box in boxes:
        assert min(box["width"], box["height"]) >= smallest
        assert box["bottom"] <= bar["y"]


@pytest.mark.parametrize(
    ("slug", "players", "smallest"),
    [("kingdom-battle", 4, 44), ("suit-game", 4, 44), ("jocasta", 2, 34), ("john-o-groats", 2, 44)],
)
def test_a_board_in_mid_game_fits_a_phone_and_passes_axe(
    sit, north, east, south, west, slug, players, smallest
):
    table = start_table(slug, *(north, east, south, west)[:players])
    table = play_on(table, until=lambda table: seen_by(table, north).step_count > 12)
    _, chosen = next(my_turns(table, north))
    page = sit(table)
    pick(page, chosen)
    # A tap would send a roll or a draw.
    page.locator(f'[name=move][value="{chosen}"]').press("Space")
    assert_fits_a_phone(page, smallest)
    assert serious_faults(page, within="#move-form") == []


@pytest.mark.parametrize("slug", ["suit-game", "john-o-groats"])
def test_a_game_is_finished_by_tapping(sit, north, east, slug):
    table = start_table(slug, north, east, seed=1)
    page = sit(table)
    for seen, chosen in my_turns(table, north):
        catch_up(page, seen)
        make_move(page, chosen)
    assert_finished(page, table, north)


@pytest.fixture
def unshuffled(monkeypatch):
    """Every roll is a 1 and the deck stays sorted, which deals the first of four seats only clubs."""
    monkeypatch.setattr("rules_engine.chance.take", lambda items, wanted, pick: tuple(items[:wanted]))


def press_until(page, key, selector):
    for _ in range(30):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reached {selector}.")


def test_jocasta_is_finished_by_keyboard_alone(sit, north, east):
    table = start_table("jocasta", east, north, options={"movement": "up-to"}, seed=11)
    page = sit(table)
    for seen, chosen in my_turns(table, north):
        catch_up(page, seen)
        for name, value in (("pick-piece", chosen.split()[1]), ("move", chosen)):
            press_until(page, "Tab", f'[name="{name}"]')
            press_until(page, "ArrowRight", f'[value="{value}"]')
            page.keyboard.press("Space")
        press_until(page, "Tab", "#confirm")
        page.keyboard.press("Enter")
        page.wait_for_selector(f'#play:not([data-step="{seen.step_count}"])')
    assert_finished(page, table, north)


def test_kingdom_battle_is_finished_without_javascript(sit, north, east, south):
    table = start_table("kingdom-battle", east, north, south, seed=7)
    page = sit(table, java_script_enabled=False, reduced_motion="reduce")
    for _, chosen in my_turns(table, north):
        page.reload()
        tap(page, chosen)
        confirm(page)
    assert_finished(page, table, north)


@pytest.mark.parametrize("scripted", [True, False])
def test_picking_another_piece_never_leaves_a_hidden_move_chosen(sit, north, east, unshuffled, scripted):
    table = start_table("jocasta", north, east, options={"movement": "up-to"})
    page = sit(table, java_script_enabled=scripted)
    tap(page, "move a2 a3")
    control(page, "j2", "pick-piece").click()
    expect(control(page, "move j2 j3")).to_be_visible()
    expect(control(page, "move a2 b3")).to_be_hidden()
    still_chosen = 0 if scripted else 1
    expect(page.locator("[name=move]:checked")).to_have_count(still_chosen)
    expect(page.locator(".jocasta-route:visible")).to_have_count(still_chosen)


@pytest.fixture
def full_hand(north, east, south, west, unshuffled):
    """Four seats have only drawn and passed, and north is to play one of eight cards."""
    table = start_table("kingdom-battle", north, east, south, west)
    for user in (north, east, south, west) * 2:
        move(table, user, "draw deck")
        move(table, user, "pass")
    return move(table, north, "draw deck")


def attacks(table, user):
    return [choice for choice in seen_by(table, user).choices if "C " in choice.move]


def test_eight_cards_and_their_targets_fit_a_phone_and_the_keyboard(sit, north, full_hand):
    page = sit(full_hand)
    attack = attacks(full_hand, north)[1]
    press_until(page, "Tab", '[name="pick-card"]')
    for key in ("Space", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#choice")).to_have_text(attack.label)
    expect(page.locator(".battle-card")).to_have_count(8)
    expect(page.locator(".battle-forecast:visible")).to_have_count(3)
    assert_fits_a_phone(page)
    make_move(page, "pass")
    assert_fits_a_phone(page)


def test_without_javascript_the_board_spells_out_the_card_that_would_be_played(sit, north, full_hand):
    page = sit(full_hand, java_script_enabled=False)
    first, *_, last = attacks(full_hand, north)
    tap(page, first.move)
    page.locator(".two-step > label:first-child").last.click()
    expect(control(page, last.move)).to_be_visible()
    expect(page.locator(".battle-chosen:visible")).to_have_text(first.label)
    assert first.move.split()[1] != last.move.split()[1]


def test_a_piece_that_cannot_move_says_why_when_tapped(sit, north, east):
    page = sit(start_table("jocasta", north, east, options={"movement": "up-to"}))
    page.get_by_role("img", name="The 6 on a1").click()
    expect(page.locator("#choice")).to_contain_text("hemmed in")
