import json
import re
from collections import Counter

import pytest

from games.domain.refusals import Invalid, WrongStatus
from games.services.opening import lobby
from rules_engine import chance, records
from rules_engine.commands import replay
from tests.cast import open_table, play_on, seen_by, start_table
from tests.harness.environment import ROOT

GUIDE = (ROOT / "docs/clients/chance.md").read_text()


@pytest.fixture
def record(north, east):
    table = open_table("kingdom-battle", north, east, seating="random", hold=True)
    shown = seen_by(table, east).seed_hash
    assert lobby.join(table.id, east, entropy="east's own").status == "waiting"
    record = seen_by(play_on(lobby.release(table.id, north, "north's own")), north).record()
    assert (record["seed_hash"], record["entropy"]) == (shown, ["north's own", "east's own"])
    return record


def test_replay_verifies_a_record_against_its_seed(record, tmp_path, capsys):
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert replay.main([str(tmp_path / "record.json")]) == 0
    line = json.loads(capsys.readouterr().out)
    assert (line["verified"], line["seed_hash"]) == (True, record["seed_hash"])


def swap_the_bottom_cards(record):
    *rest, a, b = record["log"][0]["chance"].split()
    return {"log": [{"chance": " ".join([*rest, b, a])}]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (swap_the_bottom_cards, "Log entry 1 .* The seed gives"),
        (lambda record: {"seed": "0" * 64}, "not the SHA-256"),
        (lambda record: {"seed": "0"}, "64 hexadecimal"),
        (lambda record: {"entropy": ["", ""], "seating": None}, "The seed gives"),
        (lambda record: {"entropy": [1]}, "list of lines"),
        (lambda record: {"seating": record["seating"][::-1]}, '"seating" is not'),
    ],
)
def test_a_changed_record_is_refused(record, change, cause):
    with pytest.raises(records.RecordError, match=cause):
        list(records.transitions(records.parse(record | change(record))))


def test_entropy_is_one_line_and_comes_before_the_start(north, east):
    with pytest.raises(Invalid):
        lobby.add_entropy(open_table("jocasta", north, east).id, north, "two\nlines")
    with pytest.raises(WrongStatus):
        lobby.add_entropy(start_table("jocasta", north, east).id, north, "late")


def test_the_guides_program_and_the_engine_both_give_its_vectors():
    guide = {}
    exec(re.search(r"```python\n(.*?)```", GUIDE, re.S)[1], guide)
    seed, entropy = bytes(range(32)), ["north", "", "é"]
    key = chance.table_key(seed, entropy)
    dice = chance.SeededChance(key)
    dice.die(), dice.die(), dice.deck(["AH", "10C", "2S", "KD", "7D"])
    seating = chance.random_seating(key, [(0, 2), (1, 3)])
    assert guide["table_key"](seed, entropy) == key
    assert (
        guide["take"](guide["words"](key, "chance:2"), ["10C", "2S", "7D", "AH", "KD"], 5)
        == dice.lines[2].split()[1:]
    )
    for vector in (chance.seed_hash(seed), key.hex(), *dice.lines, list(seating)):
        assert f"`{vector}`" in GUIDE


@pytest.mark.parametrize(
    ("result", "outcomes", "critical"),
    [
        (lambda key: chance.SeededChance(key).die(), 6, 20.5),
        (lambda key: chance.SeededChance(key, drawn=7).deck("abcd"), 24, 49.7),
        (lambda key: chance.SeededChance(key).deck([f"{n:02}" for n in range(52)])[-1], 52, 88.0),
        (lambda key: chance.random_seating(key, [(0, 2), (1, 3)]), 8, 24.3),
    ],
    ids=["die", "order", "bottom card", "seating"],
)
def test_results_are_uniform(result, outcomes, critical):
    """Pearson's chi-squared test, at the 0.1% level."""
    counts = Counter(result(chance.table_key(bytes(32), [str(n)])) for n in range(50 * outcomes))
    assert len(counts) == outcomes
    assert sum((count - 50) ** 2 / 50 for count in counts.values()) < critical
