"""The end of a Four Kingdoms round: its summary, its last battle, and what the moving cards are called."""

import re
from dataclasses import replace

import pytest

from games.services.playing import bots
from games.web.boards import BoardInput
from games.web.boards import four_kingdoms_rounds as rounds
from rules_engine.titles.four_kingdoms.cards import card_name
from rules_engine.titles.four_kingdoms.scoring import gold_won
from rules_engine.titles.four_kingdoms.state import RoundResult
from tests.cast import move, play_on, seen_by, start_table
from tests.games.web.boards.test_boards import after

NAMES = ("north", "east", "south", "west")


@pytest.mark.parametrize(
    ("won", "crowner", "royals", "crusade", "told"),
    [
        ((2, 1, 1, 1), 0, "blue", False, "You crowned blue. Your side won 3 of 5 battles."),
        ((0, 5, 0, 0), 1, "red", True, "east crowned red on a crusade. Their side won all 5 battles."),
        ((1, 2, 1, 1), 2, None, False, "south led a revolt. Your side needed 3 battles, and won 2."),
        ((4, 2, 1), 1, "red", False, "east crowned red. You won 4 of 7 battles."),
        ((3, 3, 1), 0, "red", False, "You crowned red. The most battles were tied, so the other two gain."),
    ],
)
def test_the_summary_says_who_won_what_and_why(won, crowner, royals, crusade, told):
    result = RoundResult(1, 0, crowner, royals, crusade, won, gold_won(won, crowner, crusade), None)
    view = replace(after("four-kingdoms", players=len(won)).view(0), finished_rounds=(result,))
    scene = BoardInput(view=view, me=0, names=NAMES, labels={}, why_not=str, waiting_on=(), over=False)
    summary = rounds.summary(scene)
    assert (summary.story, summary.gold) == (told, max(result.gold_won))
    assert summary.headline.startswith("You") == summary.mine == bool(result.gold_won[0])


@pytest.fixture
def second_deal(client, north, east, south, west):
    """The move that ended the first round has just been made."""
    client.force_login(north)
    table = start_table("four-kingdoms", north, east, south, west)
    return play_on(table, until=lambda table: any(table.scores))


def test_the_summary_stays_until_i_play_a_card(client, second_deal, north):
    def until(reached):
        play_on(second_deal, until=lambda table: reached(seen_by(table, north).view))
        return client.get(second_deal.get_absolute_url()).text

    assert "won round 1" in until(lambda view: True)
    assert "won round 1" in until(lambda view: view.phase == "battle" and view.turn == 0)
    assert "won round 1" not in until(lambda view: len(view.hand) == 4)


def test_a_frame_shows_the_last_battle_and_none_of_the_next_deal(client, second_deal, north):
    seen = seen_by(second_deal, north)
    headers = {"HX-Request": "true", "Kingpost-Follow": "1"}
    answer = client.get(f"/tables/{second_deal.id}/changes/", {"step": seen.step_count - 1}, headers=headers)
    (frame,) = re.findall(r'<template class="frame".*?</template>', answer.text, re.DOTALL)
    last_battle = [card_name(play.card) for play in seen.view.last_battle.plays]
    assert sorted(re.findall(r'data-piece="([^"]*)"', frame)) == sorted(last_battle)
    assert "won round 1" in frame and "Round 2" not in frame


def test_only_face_up_cards_have_names(client, second_deal, north):
    view = seen_by(second_deal, north).view
    board = client.get(second_deal.get_absolute_url()).text.partition('id="stage"')[2].partition("</form>")[0]
    names = re.findall(r'data-piece="([^"]*)"', board)
    backs = ["down"] * (3 * 5 + 1)
    assert sorted(names) == sorted([*map(card_name, (*view.hand, view.face_up)), *backs])


def test_a_match_shows_the_summary_of_the_round_that_the_bots_end_behind_me(client, north):
    table = start_table("four-kingdoms-match", north, "easy", "easy", "easy")
    bots.play_bots(table.id)
    while not (seen := seen_by(table, north)).rounds[0].finished:
        move(table, north, next(c.move for c in seen.choices if c.move.startswith("round 1 ")))
        had = seen_by(table, north).step_count
        bots.play_bots(table.id)
    client.force_login(north)
    headers = {"HX-Request": "true", "Kingpost-Follow": "1"}

    def frames(step):
        answer = client.get(f"/tables/{table.id}/changes/", {"step": step, "after": 2}, headers=headers)
        return answer.text.partition('<template class="frame"')[2]

    assert had < seen.step_count
    assert "won round 1" in frames(had)
    assert not frames(seen.step_count)
