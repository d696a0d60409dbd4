"""What a table's page explains, and the shortcuts that it offers."""

from random import Random

import pytest

from games.services.playing import hints, queues
from rules_engine import registry
from tests.cast import move, play_on, seen_by, start_table


@pytest.fixture
def page(client, north):
    client.force_login(north)
    return lambda table: client.get(table.get_absolute_url())


def my_turn(table, user, choices=lambda count: count > 1):
    return play_on(
        table, until=lambda table: (seen := seen_by(table, user)).my_turn and choices(len(seen.choices))
    )


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_a_game_has_its_line_and_sheet_and_its_cards_only_until_i_have_played_it(
    page, north, east, south, game
):
    people = (north, east, south)[: min(game.seat_counts)]
    first, second = start_table(game.slug, *people), start_table(game.slug, *people)
    text = page(first).text
    assert all(f'id="{part}"' in text for part in ("phase", "rules-sheet", "intro"))
    assert text.count("<h3>") >= 4
    play_on(first, until=lambda table: table.seat_of(north.pk).last_move_step)
    assert 'id="intro"' not in page(second).text


@pytest.mark.parametrize("slug", ["four-kingdoms", "four-kingdoms-match"])
def test_a_hint_stores_numbers_and_the_page_words_them(page, north, east, south, west, slug, monkeypatch):
    monkeypatch.setattr(hints, "Random", lambda: Random(1))
    monkeypatch.setattr("games.services.playing.bots.Random", lambda: Random(1))
    table = hints.ask(my_turn(start_table(slug, north, east, south, west), north).id, north)
    evidence = seen_by(table, north).seat.hint_evidence
    assert evidence.keys() == {"code", "other", "numbers"}
    assert f"{evidence['numbers']['deals']} deals that the bot tried" in page(table).text


def test_only_move_is_offered_when_i_have_one_move_until_i_decide(page, north, east, south):
    table = my_turn(start_table("four-kingdoms", north, east, south), north)
    assert not page(table).context["ahead"].suggests_only_move
    my_turn(table, north, lambda count: count == 1)
    assert 'form="only-move-form"' in page(table).text
    queues.set_play_only_move(table.id, north, False)
    assert 'form="only-move-form"' not in page(table).text


def test_the_queue_is_offered_while_i_wait_for_a_person(page, north, east):
    against_person, against_bot = (start_table("john-o-groats", north, rival) for rival in (east, "easy"))
    assert 'id="shortcut"' not in page(against_person).text
    assert 'form="queue-form"' in page(move(against_person, north)).text
    assert 'id="shortcut"' not in page(move(against_bot, north)).text


def test_without_javascript_the_next_table_follows_a_turn_for_those_who_want_it(client, page, north, east):
    first, second, third = (start_table("john-o-groats", north, east) for _ in range(3))

    def roll(table):
        sent = {"move": "roll", "prompt": seen_by(table, north).prompt}
        return client.post(f"/tables/{table.id}/move/", sent, follow=True).context["table"].id

    assert roll(first) == first.id
    client.post(f"/tables/{first.id}/auto-next/", {"wanted": "yes"})
    assert (roll(second), roll(third)) == (third.id, third.id)
