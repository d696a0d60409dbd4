"""Reading a record from bytes: what is accepted, and what each refusal says."""

import gzip
import json

import pytest

from rules_engine import records
from tests.rules_engine.recorded import ROLL, record

TEXT = json.dumps(record(*ROLL, names=["Nörth ♞", "east"]), indent=1, ensure_ascii=False)


def refusal(raw):
    with pytest.raises(records.RecordError) as caught:
        records.read(raw)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("start", ["", "\n", "\ufeff", "\ufeff\ufeff"])
def test_every_unicode_encoding_reads_alike(encoding, start):
    assert records.read((start + TEXT).encode(encoding)) == records.parse(record(*ROLL))


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_endings_do_not_matter(ending):
    assert records.read(TEXT.replace("\n", ending).encode()) == records.parse(record(*ROLL))


def test_unknown_keys_are_ignored():
    log = [entry | {"at": "2030-01-01T00:00:00Z", "by": "bot"} for entry in ROLL]
    assert records.parse(record(*log, seed=2**256, entropy=[None])) == records.parse(record(*ROLL))


def test_whole_numbers_may_be_written_with_a_point():
    pointed = record({"seat": 0.0, "move": "roll"}, {"resign": [1.0]}, format=1.0, rules=1.0, players=2.0)
    assert repr(records.parse(pointed)) == repr(records.parse(record(ROLL[0], {"resign": [1]})))


def test_options_that_are_left_out_get_their_defaults():
    assert records.parse(record(game="jocasta")).options == {"movement": "exact"}


def test_a_file_may_reach_the_size_limit_but_not_pass_it():
    full = TEXT.encode().ljust(records.LARGEST_FILE)
    assert len(records.read(full).log) == 2
    assert refusal(full + b" ") == "The file is too large: a record is at most 8 MiB."


def test_an_endless_log_is_refused_before_any_entry_is_read():
    raw = json.dumps(record(*[None] * 100_001)).encode()
    assert refusal(raw) == "The log is too long: it has 100,001 entries, and the limit is 100,000."


BROKEN_FILES = [
    (b"", "is empty"),
    (b"\xef\xbb\xbf \r\n", "is empty"),
    (b'{"format": 1, "log": [', "cut short"),
    (b'{"game": "john-o', "cut short"),
    (b'{"format": 1,\n"game" 2}', "line 2, column 8"),
    (b"<!doctype html>", 'found "<!doctype html>"'),
    (b"// Saved today\n{}", "JSON has no comments"),
    (b'{"log": [{},\n]}', "a comma follows the last item"),
    (b'{"log": [], }', "a comma follows the last item"),
    (b"{}\n{}", "a file holds one record"),
    (b'{"names": ["N\xf6rth"]}', "not valid UTF-8 text (byte 14)"),
    ("{}".encode("utf-16") + b"x", "not valid UTF-16 text"),
    (gzip.compress(b"{}", mtime=0), "gzip archive"),
    (b"[" * 200_000, "nested too deeply"),
    (b'{"a":' * 200_000, "nested too deeply"),
    (b'{"players": ' + b"9" * 100_000 + b"}", "the limit is 640 digits"),
    (b'{"players": NaN}', "NaN is not a number"),
    (b'{"players": -Infinity}', "-Infinity is not a number"),
    (b'{"format": 1e999}', '"format" must be a whole number'),
    (b'{"log": [{"move": "roll", "seat": 0, "seat": 1}]}', '"seat" appears twice'),
    (b"[]", "A record is a JSON object, not a list"),
]


@pytest.mark.parametrize(("raw", "cause"), BROKEN_FILES, ids=[cause for _, cause in BROKEN_FILES])
def test_a_broken_file_is_refused_with_its_cause(raw, cause):
    assert cause in refusal(raw)


@pytest.mark.parametrize("key", ["format", "game", "rules", "players", "log"])
def test_a_missing_key_is_named(key):
    data = record()
    del data[key]
    assert refusal(json.dumps(data).encode()) == f'The key "{key}" is missing.'


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "in format 2"),
        ({"format": True}, '"format" must be a whole number, not true'),
        ({"game": "chess"}, 'no game "chess"'),
        ({"game": ["jocasta"]}, '"game" must be text, not a list'),
        ({"rules": 99}, "no rules version 99"),
        ({"rules": None}, '"rules" must be a whole number, not null'),
        ({"players": 3}, "for 2 seats, not 3"),
        ({"players": "2"}, '"players" must be a whole number, not "2"'),
        ({"players": 2.5}, "not 2.5"),
        ({"options": []}, '"options" must be an object'),
        ({"options": {"speed": True}}, 'no option "speed"'),
        ({"game": "kingdom-battle", "options": {"spent_cards": 1}}, "false or true, not 1"),
        ({"game": "four-kingdoms", "players": 3, "options": {"thief": True}}, "needs 4 seats"),
        ({"log": {}}, '"log" must be a list'),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(changes, cause):
    assert cause in refusal(json.dumps(record() | changes).encode())


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("roll", 'An entry is a JSON object, not "roll"'),
        ({"seat": 1}, "An entry needs one of the keys"),
        ({"move": "roll"}, 'The key "seat" is missing'),
        ({"seat": True, "move": "roll"}, '"seat" must be a whole number, not true'),
        ({"seat": -1, "move": "roll"}, "There is no seat -1"),
        ({"seat": 2, "move": "roll"}, "There is no seat 2"),
        ({"seat": 1, "move": None}, '"move" must be text, not null'),
        ({"chance": 4}, '"chance" must be text, not 4'),
        ({"seat": 1, "move": "roll", "chance": "die 4"}, 'The keys "move" and "chance" need an entry each'),
        ({"resign": 1}, '"resign" must be a list'),
        ({"resign": [True]}, "There is no seat true"),
        ({"forfeit": [1, 1]}, '"forfeit" names a seat twice'),
        ({"timeout": []}, '"timeout" names no seat'),
    ],
)
def test_a_malformed_entry_is_refused_with_its_number(entry, cause):
    assert refusal(json.dumps(record(*ROLL, entry)).encode()).startswith(f"Log entry 3: {cause}")
