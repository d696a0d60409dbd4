"""Storing frozen dataclasses as JSON, and describing them with a schema."""

import json
from dataclasses import dataclass, make_dataclass
from enum import StrEnum
from typing import Literal

import pytest
from jsonschema import Draft202012Validator

from rules_engine import codec


class Colour(StrEnum):
    RED = "red"


@dataclass(frozen=True)
class Piece:
    colour: Colour
    size: Literal[1, 3]


@dataclass(frozen=True)
class PieceTray:
    rows: tuple[tuple[Piece | None, ...], ...]
    counts: tuple[int, ...]
    open: bool


TRAY = PieceTray(((Piece(Colour.RED, 3), None), ()), (0, 2), False)
STORED = {"rows": [[{"colour": "red", "size": 3}, None], []], "counts": [0, 2], "open": False}


def test_a_value_is_encoded_as_plain_json():
    assert codec.encode(TRAY) == STORED
    assert type(codec.encode(TRAY)["rows"][0][0]["colour"]) is str


def test_decoding_restores_tuples_and_enums():
    tray = codec.decode(PieceTray, json.loads(json.dumps(STORED)))
    assert tray == TRAY
    assert tray.rows[0][0].colour is Colour.RED


@pytest.mark.parametrize(
    "change",
    [
        {"open": 0},
        {"counts": [None]},
        {"rows": [[{"colour": "blue", "size": 3}]]},
        {"rows": [[{"colour": "red", "size": 2}]]},
        {"rows": [[{"colour": "red"}]]},
    ],
)
def test_the_schema_admits_only_what_the_type_does(change):
    validator = Draft202012Validator(codec.schema(PieceTray))
    assert validator.is_valid(STORED)
    assert not validator.is_valid(STORED | change)


@pytest.mark.parametrize("hint", [tuple[int, str], int | str, bytes, list[int], dict[str, int]])
def test_a_type_that_cannot_be_stored_is_refused(hint):
    with pytest.raises(TypeError, match="cannot be stored"):
        codec.schema(make_dataclass("Odd", [("field", hint)]))


def test_a_fingerprint_follows_the_shape_and_not_the_name():
    def fingerprint(name, *field):
        return codec.fingerprint(make_dataclass(name, [field]))

    assert fingerprint("A", "size", int) == fingerprint("B", "size", int)
    assert fingerprint("A", "size", int) != fingerprint("A", "size", str)
    assert fingerprint("A", "size", int) != fingerprint("A", "count", int)


def test_a_types_public_name_is_in_snake_case():
    assert codec.type_name(PieceTray) == "piece_tray"
