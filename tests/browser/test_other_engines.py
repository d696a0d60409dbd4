"""A short run in Firefox and in WebKit, of the parts where browsers differ most."""

import time

import pytest
from django.conf import settings

from games.models import Entry
from games.services.playing import talk
from games.web.lesson.script import STAGES
from tests.cast import play_on, seen_by, start_table
from tests.harness import engines


@pytest.fixture(params=[engines.firefox, engines.webkit], ids=["firefox", "webkit"])
def window(request, live_server, client, north, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    client.force_login(north)
    name = settings.SESSION_COOKIE_NAME
    with request.param(tmp_path) as window:
        window.open(f"{live_server.url}/rules/")
        window.driver.add_cookie({"name": name, "value": client.cookies[name].value})
        yield window


def label(move):
    return f'label:has(> [name=move][value="{move}"])'


def tap_twice(window, move):
    # Look first, as a person would. Taps that come at once on a new page are taken for strays.
    time.sleep(0.65)
    step = window.run("return document.getElementById('play').dataset.step")
    window.click(label(move))
    window.find("#choice.again")
    window.click(label(move))
    window.find(f'#play:not([data-step="{step}"]) #stage')


def start_the_lesson(window, site):
    window.open(f"{site}/learn/")
    for stage in STAGES[:2]:
        window.find(".coach h2", stage.heading)
        if stage.move:
            window.click(label(stage.move))
        window.click("#confirm, #onward")
    window.find(".coach h2", STAGES[2].heading)


def use_a_match_and_its_sheets(window, site, table, other):
    talk.say(table.id, other, "Good luck")
    window.open(site + table.get_absolute_url())
    window.click("#intro-skip")
    window.click("#rules-opener")
    window.click("#rules-sheet:popover-open header button")
    window.click("#chat-link")
    window.find("#chat:popover-open #chat-text").send_keys("You too")
    window.click("#chat-send")
    window.find(".chat-line", "You too")
    window.click("#chat header button")
    window.click("#round-8")
    window.find('#play[data-round="8"] #stage')
    tap_twice(window, "pass")
    assert Entry.objects.get(table=table, kind="move").move == "round 8 pass"


def finish_a_game(window, site, table, user):
    window.open(site + table.get_absolute_url())
    tap_twice(window, seen_by(table, user).choices[0].move)
    window.find("#result-heading")
    assert seen_by(table, user).table.status == "finished"


def test_a_person_learns_chats_moves_in_a_match_and_finishes_a_game(
    window, live_server, north, east, south, west
):
    def only_my_last_choice_is_left(table):
        awaited = [seat.user for seat in table.all_seats if seat.awaits_person]
        return awaited == [north] and len(seen_by(table, north).choices) == 2

    start_the_lesson(window, live_server.url)
    assert window.errors() == ""
    match = start_table("four-kingdoms-match", north, east, south, west)
    use_a_match_and_its_sheets(window, live_server.url, match, east)
    assert window.errors() == ""
    ending = play_on(start_table("suit-game", east, north), until=only_my_last_choice_is_left)
    finish_a_game(window, live_server.url, ending, north)
    assert window.errors() == ""
