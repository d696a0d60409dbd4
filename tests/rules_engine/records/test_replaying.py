"""Replaying a log: chance results, the entries that exports add, and where a refusal points."""

import pytest

from rules_engine import records
from rules_engine.errors import ChanceError
from rules_engine.records import RecordedChance
from tests.rules_engine.recorded import ROLL, SAMPLES, record, sample

CARDS = ("AH", "10C", "QS")


def positions(data):
    return [transition.position for transition in records.transitions(records.parse(data))]


def refusal(data):
    with pytest.raises(records.RecordError) as caught:
        positions(data)
    return str(caught.value)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_letter_case_and_spacing_change_nothing(path):
    untidy = sample(path.stem)
    for entry in untidy["log"]:
        key = "move" if "move" in entry else "chance"
        entry[key] = " " + entry[key].swapcase().replace(" ", "\t\N{NO-BREAK SPACE} ") + "\r\n"
    assert positions(untidy) == positions(sample(path.stem))


def test_recorded_cards_come_back_in_the_games_spelling():
    chance = RecordedChance(["DECK qs ah 10c", "draw 10c Ah", "blind qS", "Die 6"])
    assert chance.deck(CARDS) == ("QS", "AH", "10C")
    assert chance.draw(CARDS, 2) == ("10C", "AH")
    assert (chance.blind(CARDS), chance.die()) == ("QS", 6)
    chance.finish()


def test_a_line_left_over_is_refused():
    with pytest.raises(ChanceError, match="No chance result is due"):
        RecordedChance(["die 1"]).finish()


@pytest.mark.parametrize("face", ["0", "7", "12", "-1", "1.0", "", "1 2", "\N{SUPERSCRIPT TWO}", "9" * 5000])
def test_a_die_shows_one_to_six(face):
    with pytest.raises(ChanceError, match="one number from 1 to 6"):
        RecordedChance([f"die {face}"]).die()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deck AH QS", "needs 3 cards, not 2. It lacks 10C"),
        ("deck AH QS AH", "has AH once too often"),
        ("deck AH QS 10C QS", "has QS once too often"),
        ("deck AH QS 2D", '"2D" is not among the cards'),
        ("draw AH QS 10C", 'A "deck" chance result is due, not "draw"'),
        ("", 'A "deck" chance result is due, not ""'),
    ],
)
def test_a_deck_holds_each_card_once(line, cause):
    with pytest.raises(ChanceError, match=cause):
        RecordedChance([line]).deck(CARDS)


def test_a_draw_has_exactly_the_cards_asked_for():
    with pytest.raises(ChanceError, match="needs 2 cards, not 3"):
        RecordedChance(["draw AH QS 10C"]).draw(CARDS, 2)


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ([{"seat": 1, "move": "roll"}], 'Log entry 1 (seat 1, "roll"): It is not this seat\'s turn'),
        ([*ROLL, {"seat": 1, "move": "hop"}], 'Log entry 3 (seat 1, "hop"): '),
        ([{"seat": 0, "move": " "}], 'Log entry 1 (seat 0, " "): The move is empty.'),
        ([ROLL[0]], 'The log stops after entry 1 (seat 0, "roll"): A "die" chance result is due'),
        ([ROLL[0], ROLL[0]], 'Log entry 2 (seat 0, "roll"): A "die" chance result is due'),
        ([ROLL[0], {"timeout": [0]}, ROLL[1]], 'Log entry 2 (timeout [0]): A "die" chance result is due'),
        ([ROLL[0], {"chance": "die 7"}], 'Log entry 2 (chance "die 7"): A die shows'),
        ([*ROLL, ROLL[1]], 'Log entry 3 (chance "die 4"): No chance result is due'),
        ([ROLL[1]], 'Log entry 1 (chance "die 4"): No chance result is due'),
    ],
)
def test_a_refusal_names_the_entry_and_the_cause(log, message):
    assert refusal(record(*log)).startswith(message)


def test_a_log_that_stops_before_the_opening_is_refused():
    assert refusal(record(game="jocasta")).startswith('The log stops before entry 1: A "die"')


def test_a_refusal_points_at_the_bad_one_of_several_chance_results():
    data = sample("four-kingdoms-crusade-thief")
    data["log"][1] = {"chance": "draw wizard wizard"}
    assert refusal(data).startswith('Log entry 2 (chance "draw wizard wizard")')


@pytest.mark.parametrize("entry", [*ROLL, {"resign": [0]}, {"forfeit": [0]}, {"close": []}, {"timeout": [0]}])
def test_nothing_may_follow_the_end(entry):
    data = sample("john-o-groats")
    data["log"].append(entry)
    assert refusal(data).startswith(f"Log entry {len(data['log'])} (")
    assert refusal(data).endswith("The game is already over.")


@pytest.mark.parametrize(
    ("entry", "winners"),
    [
        ({"resign": [0]}, (1,)),
        ({"forfeit": [1]}, (0,)),
        ({"forfeit": [0, 1]}, (0, 1)),
        ({"close": [0]}, (1,)),
    ],
)
def test_leaving_is_a_step_that_ends_a_game_for_two(entry, winners):
    assert [position.winners for position in positions(record(*ROLL, entry))] == [(), (), winners]


def test_a_timeout_is_no_step():
    assert positions(record({"timeout": [0]}, *ROLL, {"timeout": [1]})) == positions(record(*ROLL))


def test_a_seat_cannot_leave_twice():
    data = record({"resign": [1]}, {"forfeit": [1]}, game="suit-game", players=3)
    assert refusal(data).startswith("Log entry 2 (forfeit [1]): Only a seat that is still in the game")
