"""A match by mail: one mail for all the rounds, and replies with several moves."""

import re

import pytest
from django.core import mail

from games.models import Entry, Table
from games.notices.email import match_choices
from games.perspective import Choice
from games.replies.receiving import Disposition, receive
from rules_engine import registry
from tests.cast import move, seen_by, start_table
from tests.games.notices.email.outbox import html, letters, reply, tags

OFFERED = {
    3: [Choice("play red-king", "Play the Red King"), Choice("play red-queen", "Play the Red Queen")],
    12: [Choice("pass", "Pass"), Choice("crown blue", "Crown blue")],
}
BOTH = {3: "play red-queen", 12: "pass"}


def read(text, offered=OFFERED):
    reading = match_choices.read(text.splitlines(), offered, registry.find("four-kingdoms"))
    wrong = len(reading.doubts) + len(reading.illegal) + len(reading.unlisted)
    return {number: choice.move for number, choice in reading.moves.items()}, wrong


@pytest.mark.parametrize(
    "text",
    [
        "3b\n12a",
        "3B 12A",
        "3b, 12a.",
        "3b and 12a please",
        "3 b\n12: a",
        "round 3 play red-queen\nRound 12 pass",
        "Round 3: Play the Red Queen\nRound 12: Pass",
        "3b. Play the Red Queen\n12a. Pass",
        "- r3 red queen\n- r12 pass",
        "3 red queen, 12 pass",
        "Hi all,\n12a\n3b\n3b\nThanks,\nNorth\n020 7946 0000",
    ],
)
def test_ways_to_write_two_moves(text):
    assert read(text) == (BOTH, 0)


@pytest.mark.parametrize(
    "about_three",
    [
        "3",
        "3 2",
        "3z",
        "3b?",
        "3a or 3b",
        "3a. Play the Red Queen",
        "3 play blue-king",
        "3a\n3b",
        "3a\nsorry, I mean 3b",
        "3a\nno, the red queen",
        "3a\nred queen",
    ],
)
def test_a_doubtful_round_is_not_played_and_the_other_is(about_three):
    assert read(f"12a\n{about_three}") == ({12: "pass"}, 1)


@pytest.mark.parametrize("text", ["", "Hello", "pass", "a", "13a", "0a"])
def test_a_reply_that_names_no_listed_round_is_answered(text):
    assert read(text) == ({}, 1)


@pytest.mark.parametrize("text", ["b", "red queen", "Hi,\nPlay the Red Queen"])
def test_the_only_round_need_not_be_named(text):
    assert read(text, {3: OFFERED[3]}) == ({3: "play red-queen"}, 0)


@pytest.fixture
def match(replies_on, wait, north, east, south, west):
    """East speaks first in rounds 1, 5 and 9, after north's deal."""
    table = start_table("four-kingdoms-match", north, east, south, west)
    wait(minutes=5)
    [letter] = letters(east)
    return table, letter


def moves_of(table, seat):
    made = Entry.objects.filter(table=table, kind="move", seats__0=seat).order_by("number")
    return list(made.values_list("move", flat=True))


def test_one_mail_has_each_waiting_round_with_its_hand_and_choices(match, east):
    table, letter = match
    seen = seen_by(table, east)
    hands = [line for line in seen.description if line.startswith("Your hand")]
    for text in (letter.body, html(letter)):
        assert re.findall(r"Round (\d+), dealt by north", text) == ["1", "5", "9"]
        assert re.findall(r"Your hand[^.]*\.", text) == hands
    assert len(re.findall(r"^  \d+[a-z]\. ", letter.body, re.MULTILINE)) == len(seen.choices)


def test_a_reply_stays_good_when_other_rounds_arrive_and_after_some_are_played(match, wait, north, east):
    table, letter = match
    move(table, north, "round 4 pass")
    move(table, east, "round 4 pass")
    move(table, north, "round 8 pass")
    assert receive(reply(letter, "1 pass")) is Disposition.PLAYED
    assert receive(reply(letter, "1 pass\n5 pass\n9 pass")) is Disposition.PLAYED
    assert moves_of(table, 1) == [f"round {number} pass" for number in (4, 1, 5, 9)]
    wait(minutes=5)
    assert "Round 8, dealt by west." in letters(east)[-1].body


def test_each_wrong_line_is_explained_and_the_rest_are_played(match, wait, north, east):
    table, letter = match
    move(table, north, "round 4 pass")
    move(table, east, "round 9 pass")
    text = "1 pass\n2 pass\n4 pass\n5 crown pink\n9 crown red\n14 pass"
    assert receive(reply(letter, text)) is Disposition.PARTLY_PLAYED
    assert moves_of(table, 1) == ["round 9 pass", "round 1 pass"]
    wait(seconds=1)
    assert tags(east) == ["Your turn", "Not all played"]
    for said in (
        "Your move was made: Round 1: Pass.",
        "It is not your turn in round 2. Rounds 4 and 5 await you.",
        "Round 4 came to you after the mail that you answered.",
        "Round 5: ",
        "Round 9 has moved on since the mail that you answered.",
        "There is no round 14",
    ):
        assert said in letters(east)[-1].body


def test_a_reply_delivered_twice_is_played_once(match):
    table, letter = match
    raw = reply(letter, "1 pass\n5 pass")
    assert [receive(raw), receive(raw)] == [Disposition.PLAYED, Disposition.REPEATED]
    assert len(moves_of(table, 1)) == 2


def test_the_quoted_mail_plays_nothing(match):
    table, letter = match
    for quoted in (letter.body, re.sub(r"(?m)^", "> ", letter.body)):
        assert receive(reply(letter, f"5 pass\n\n{quoted}")) is Disposition.PLAYED
    assert moves_of(table, 1) == ["round 5 pass"]


def test_a_mail_from_before_a_restore_plays_nothing(match):
    table, letter = match
    Table.objects.update(timeline=1)
    assert (receive(reply(letter, "1 pass")), moves_of(table, 1)) == (Disposition.REFUSED, [])


def test_two_people_finish_a_match_by_mail_alone(replies_on, wait, north, east):
    table = start_table("four-kingdoms-match", north, east, "random", "random", options={"laps": "1"})
    wait(minutes=5)
    while unanswered := [letter for letter in mail.outbox if letter.reply_to]:
        mail.outbox.clear()
        for letter in unanswered:
            last_choices = dict(re.findall(r"^  (\d+)([a-z])\. ", letter.body, re.MULTILINE))
            text = "\n".join(map("".join, last_choices.items()))
            assert receive(reply(letter, text)) is Disposition.PLAYED
        # The bots answer, and then the turn's mail falls due.
        wait(seconds=1)
        wait(minutes=5)
    assert Table.objects.get(pk=table.id).status == "finished"
    assert (tags(north), tags(east)) == (["Game over"], ["Game over"])
    assert letters(north)[0].body.count("\n- In round") == 4
