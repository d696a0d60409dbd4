"""Seeded fuzzing: damaged records and moves either work or get a short, printable refusal."""

import json
from random import Random

import pytest

from rules_engine import records, referee
from rules_engine.chance import RandomChance
from rules_engine.errors import RulesError
from tests.rules_engine.recorded import SAMPLES, sample

ODD_WORDS = [
    "",
    "-",
    "-1",
    "0",
    "4",
    "01",
    "9" * 150,
    "\0",
    "\ud800",
    "\x1b[2J",
    "²",
    "٣",
    "İ",
    "ß",
    "{0}",
    "%s",
]
ODD_WORDS += ["a0", "k11", "red-", "-king", "crusade", "1H", "x" * 5000]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    3,
    10**400,
    1.5,
    [],
    [0],
    [[1]],
    {},
    {"resign": [0]},
    {"close": []},
    *ODD_WORDS,
]

every_sample = pytest.mark.parametrize("name", [path.stem for path in SAMPLES])


def opening(name, entries):
    """The start of a sample, cut just before a move so that it is a valid record."""
    data = sample(name)
    moves = [index for index, entry in enumerate(data["log"][:entries]) if "move" in entry]
    return data | {"log": data["log"][: moves[-1]]}


def check_message(error):
    assert str(error).isprintable()
    assert 10 < len(str(error)) < 1000


def is_refused(raw):
    try:
        list(records.transitions(records.read(raw)))
    except records.RecordError as error:
        check_message(error)
        return True
    return False


def garbled(text, words, rng):
    parts = text.split()
    start = rng.randrange(len(parts) + 1)
    parts[start : start + rng.randrange(3)] = rng.choices(rng.choice([words, ODD_WORDS]), k=rng.randrange(3))
    return " ".join(parts)


@every_sample
def test_damaged_bytes_never_crash_the_reader(name):
    rng = Random(name)
    text = json.dumps(opening(name, 10))
    refused = 0
    for _ in range(100):
        raw = bytearray(text.encode(rng.choice(["utf-8", "utf-16", "utf-32-be"])))
        start = rng.randrange(len(raw))
        raw[start : start + rng.choice([0, 1, 4, len(raw)])] = rng.randbytes(rng.randrange(3))
        refused += is_refused(bytes(raw))
    assert refused > 50


@every_sample
def test_damaged_values_never_crash_a_replay(name):
    rng = Random(name)
    text = json.dumps(opening(name, 10))
    refused = 0
    for _ in range(100):
        data = json.loads(text)
        holder = rng.choice([data, data["options"] or data, data["log"], *data["log"]])
        key = rng.choice(range(len(holder)) if isinstance(holder, list) else list(holder))
        old = holder[key]
        holder[key] = rng.choice(ODD_VALUES)
        if isinstance(old, str) and rng.random() < 0.7:
            holder[key] = garbled(old, old.split(), rng)
        refused += is_refused(json.dumps(data).encode())
    assert refused > 50


@every_sample
def test_a_garbled_move_is_legal_or_refused_in_plain_words(name):
    rng = Random(name)
    steps = list(records.transitions(records.parse(opening(name, 120))))
    moves = [step.move for step in steps[1:]]
    words = sorted({word for move in moves for word in move.split()})
    for _ in range(400):
        position = rng.choice(steps).position
        seat = rng.choice([*position.waiting_on, rng.randrange(position.players)])
        text = garbled(rng.choice([rng.choice(moves), *position.legal_moves(seat)[:2]]), words, rng)
        try:
            played = referee.play(position, seat, text, RandomChance(rng))
        except RulesError as error:
            check_message(error)
        else:
            assert played.move in position.legal_moves(seat)
