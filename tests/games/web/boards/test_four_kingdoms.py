"""The Four Kingdoms board offers the legal moves and shows no card that it should not."""

import re
from dataclasses import replace

import pytest

from games.models import Table
from games.store import lookup, positions
from rules_engine.titles.four_kingdoms.cards import card_name
from tests.cast import move, play_on, seen_by, start_table

EVERY_OPTION = {"crusade": True, "plague": True, "thief": True, "revolt": True}


@pytest.fixture
def people(north, east, south, west):
    return [north, east, south, west]


def page(client, table, user):
    client.force_login(user) if user else client.logout()
    html = client.get(table.get_absolute_url()).text
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", html)


def awaited(table):
    return next(seat.user for seat in lookup.table(table.id).all_seats if seat.awaited)


@pytest.mark.parametrize(("players", "options"), [(4, EVERY_OPTION), (3, {"plague": True, "revolt": True})])
def test_the_board_offers_exactly_the_legal_moves_through_a_round(client, people, players, options):
    table = start_table("four-kingdoms", *people[:players], options=options)
    for number in range(4 * players):
        user = awaited(table)
        legal = [choice.move for choice in seen_by(table, user).choices]
        offered = re.findall(r'name="move" value="([^"]*)"', page(client, table, user))
        assert sorted(offered) == sorted({re.sub("^plague .*", "plague …", text) for text in legal})
        move(table, user, "pass" if number < 2 * players - 1 else None)


def test_cards_that_cannot_follow_say_why(client, people):
    def someone_must_follow(table):
        seen = seen_by(table, awaited(table))
        return seen.view.battle and len(seen.choices) < len(seen.view.hand)

    table = play_on(start_table("four-kingdoms", *people), until=someone_must_follow)
    seen = seen_by(table, awaited(table))
    reasons = page(client, table, awaited(table)).count(f'data-why="You must follow {seen.view.led_kingdom}.')
    assert reasons == len(seen.view.hand) - len(seen.choices)


def test_plague_warns_once_the_deck_has_been_plagued(client, people):
    table = start_table("four-kingdoms", *people, options={"plague": True})
    first = awaited(table)
    assert "Already plagued" not in page(client, table, first)
    move(table, first, " ".join(["plague", *seen_by(table, first).view.hand[:4]]))
    move(table, first, "pass")
    assert "Already plagued" in page(client, table, awaited(table))


def test_swapping_two_hands_changes_nothing_for_a_third_seat_or_a_spectator(client, people, north, south):
    table = start_table("four-kingdoms", *people, options=EVERY_OPTION, visibility="public")
    before = [page(client, table, user) for user in (north, None)]
    position = positions.current(table)
    mine, left, partner, right = position.state.hands
    swapped = replace(position, state=replace(position.state, hands=(mine, partner, left, right)))
    Table.objects.update(snapshot=positions.snapshot(table, swapped))
    assert f'aria-label="{card_name(left[0])}"' in page(client, table, south)
    assert [page(client, table, user) for user in (north, None)] == before


def test_a_theft_shows_to_the_partner_alone(client, people):
    table = start_table("four-kingdoms", *people, options={"thief": True}, visibility="public")
    dealer = seen_by(table, None).view.dealer
    thief, opponent, partner = (people[(dealer + step) % 4] for step in range(3))
    before = [page(client, table, user) for user in (opponent, None)]
    move(table, thief, "steal")
    assert "Stealing" in page(client, table, partner)
    assert [page(client, table, user) for user in (opponent, None)] == before
