"""How many taps a turn takes on a phone, from one table to the next."""

import pytest
from playwright.sync_api import expect

from games.models import Entry
from tests.browser.playing import PHONE, answer_with, control, visit
from tests.cast import play_on, seen_by, start_table

# Longer than a new board takes to settle.
A_LOOK_MS = 650


class Phone:
    """A touch screen whose clock moves only when told, and which counts its taps."""

    def __init__(self, browser, url, user):
        self.page = visit(browser, url, user, PHONE, has_touch=True)
        answer_with(self.page, "**/stream/", status=204)
        self.page.clock.install(time=0)
        self.page.clock.pause_at(1)
        self.page.reload()
        self.taps = 0

    def wait(self, milliseconds=A_LOOK_MS):
        self.page.clock.run_for(milliseconds)

    def tap(self, value, name="move"):
        self.taps += 1
        control(self.page, value, name).tap()

    def answered(self, table, user):
        """Waits for the board that follows a move."""
        expect(self.page.locator("#move-form.htmx-request")).to_have_count(0)
        self.page.wait_for_selector(f'#play[data-step="{seen_by(table, user).step_count}"]')


def moves_at(table):
    return list(
        Entry.objects.filter(table=table, kind="move").order_by("number").values_list("move", flat=True)
    )


def at_my_turn(slug, *users, **terms):
    me = users[0]
    return play_on(start_table(slug, *users, **terms), until=lambda table: table.seat_of(me.pk).awaits_person)


@pytest.fixture
def phone(browser, live_server, north):
    north.auto_next_table = True
    north.save()
    return lambda table: Phone(browser, live_server.url + table.get_absolute_url(), north)


def take_turn(phone, table, user):
    """Taps as a person would, with a look at each new board."""
    while (seen := seen_by(table, user)).my_turn:
        # An attack where there is one, because it needs a target.
        moves = [choice.move for choice in seen.choices]
        chosen = next((move for move in moves if "C " in move), moves[0])
        phone.wait()
        group = phone.page.locator(".two-step").filter(has=control(phone.page, chosen))
        if group.count():
            first = group.locator("input").first
            phone.tap(first.get_attribute("value"), first.get_attribute("name"))
        phone.tap(chosen)
        if phone.page.locator(f'#play[data-step="{seen.step_count}"] #move-form:not(.htmx-request)').count():
            phone.tap(chosen)
        phone.answered(table, user)
        assert chosen in moves_at(table)


@pytest.mark.parametrize(
    ("slug", "players", "taps"),
    [
        ("four-kingdoms", 4, 2),
        ("john-o-groats", 2, 1),
        ("jocasta", 2, 3),
        ("suit-game", 2, 2),
        ("kingdom-battle", 4, 3),
    ],
)
def test_taps_from_one_table_to_the_next(phone, north, east, south, west, slug, players, taps):
    table = at_my_turn(slug, *(north, east, south, west)[:players], seed=3)
    following = start_table("suit-game", north, east)
    screen = phone(table)
    take_turn(screen, table, north)
    screen.wait(1000)
    screen.page.wait_for_url(f"**{following.get_absolute_url()}")
    assert screen.taps == taps
    assert screen.page.errors == []


@pytest.mark.parametrize(("slug", "move"), [("suit-game", "play 5"), ("john-o-groats", "roll")])
def test_a_finger_that_keeps_tapping_does_not_move_in_the_next_game(phone, north, east, slug, move):
    first, second = (at_my_turn(slug, north, east) for _ in range(2))
    before = moves_at(second)
    screen = phone(first)
    take_turn(screen, first, north)
    screen.wait(1000)
    screen.page.wait_for_url(f"**{second.get_absolute_url()}")
    for _ in range(6):
        screen.wait(250)
        screen.tap(move)
    assert screen.page.locator("#move-form.htmx-request").count() == 0
    assert moves_at(second) == before

    screen.wait()
    screen.tap(move)
    screen.answered(second, north)
    assert moves_at(second) == [*before, move]


def test_a_match_takes_two_taps_a_round_and_is_left_only_after_the_last(phone, north, east, south):
    table = start_table("four-kingdoms-match", north, east, south, options={"laps": "2"})
    following = start_table("suit-game", north, east)
    screen = phone(table)
    awaiting = len(seen_by(table, north).my_rounds)
    for _ in range(awaiting):
        screen.wait()
        screen.tap("pass")
        screen.tap("pass")
        screen.answered(table, north)
        screen.wait(1000)
    screen.page.wait_for_url(f"**{following.get_absolute_url()}")
    assert (awaiting, screen.taps, len(moves_at(table))) == (2, 4, 2)
