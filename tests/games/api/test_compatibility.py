"""No change may break a client of the released API, and the checker notices each kind that would."""

import json

import pytest

from games.api.openapi.generator import document
from tests.games.api.compatibility import breaks
from tests.upgrades.freeze import RELEASES

SCHEMAS = sorted(RELEASES.glob("*/openapi.json"))
GONE = object()
MOVE = ("paths", "/api/v1/tables/{id}/moves/", "post")
LIST = ("paths", "/api/v1/tables/", "get")
TEXT, NULL = {"type": "string"}, {"type": "null"}


def test_nothing_that_was_released_has_broken():
    assert SCHEMAS
    for schema in SCHEMAS:
        assert breaks(json.loads(schema.read_text()), document()) == [], schema.parent.name


def named(name, *rest):
    return ("components", "schemas", name, *rest)


def field(name, key, *rest):
    return named(name, "properties", key, *rest)


def edited(node, place, change):
    """A copy with the value at `place` replaced, removed or, if `change` is a function, transformed."""
    key, *rest = place
    copy = node.copy()
    if rest:
        copy[key] = edited(node[key], rest, change)
    elif change is GONE:
        del copy[key]
    else:
        copy[key] = change(node[key]) if callable(change) else change
    return copy


def plus(item):
    return lambda items: [*items, item]


def but_first(items):
    return items[1:]


def found(place, change):
    """Only a few routes are compared, to save time."""
    paths = [MOVE[1], LIST[1], "/api/v1/tables/{id}/resign/"]
    paths += ["/api/v1/tables/{id}/history/"] * ("Event" in str(place))
    old = document() | {"paths": {path: document()["paths"][path] for path in paths}}
    return breaks(old, edited(old, place, change))


BREAKING = [
    (MOVE[:2], GONE, "moves/ is gone"),
    (LIST, GONE, "tables/ is gone"),
    ((*MOVE, "operationId"), "move", "new operationId"),
    ((*MOVE, "security"), [{"token": ["manage"]}], "another scope"),
    ((*MOVE, "responses", "200"), GONE, "no longer answers 200"),
    ((*MOVE, "responses", "200", "content"), {"text/plain": {}}, "no longer application/json"),
    (
        (*MOVE, "responses", "409"),
        {"$ref": "#/components/responses/WrongStatus"},
        "lost the code stale_prompt",
    ),
    ((*LIST, "responses", "200", "headers"), GONE, "lost the header ETag"),
    ((*LIST, "parameters"), lambda all: [p for p in all if p["name"] != "turn"], "query turn is gone"),
    ((*LIST, "parameters"), plus({"in": "query", "name": "x", "required": True}), "query x is now required"),
    (("paths", "/api/v1/tables/{id}/resign/", "post", "requestBody"), {"required": True}, "now needs a body"),
    (named("MoveInput", "required"), plus("comment"), "body.comment is now required"),
    (named("MoveInput", "additionalProperties"), False, "now refuses unknown fields"),
    (field("MoveInput", "move", "maxLength"), 10, "body.move has a tighter maxLength"),
    (field("MoveInput", "move", "minLength"), 10, "body.move has a tighter minLength"),
    (field("MoveInput", "move", "pattern"), "^play", "body.move has a new pattern"),
    (field("MoveInput", "move", "enum"), ["roll"], "body.move has lost a value"),
    (field("MoveInput", "prompt", "type"), "integer", "body.prompt has a new type"),
    (field("TableInput", "seating"), GONE, "body.seating is gone"),
    (field("TableInput", "seating", "enum"), but_first, "body.seating has lost a value"),
    (field("TableInput", "clock"), {"$ref": "#/components/schemas/ClockInput"}, "body.clock has a new type"),
    (field("Table", "prompt"), GONE, "200.prompt is gone"),
    (named("Table", "required"), but_first, "200.id may now be missing"),
    (field("Table", "id"), {"anyOf": [TEXT, NULL]}, "200.id has a new type"),
    (field("Table", "game"), lambda was: {"anyOf": [was, NULL]}, "200.game has a new type"),
    (field("Table", "scores", "items"), TEXT, "200.scores[] has a new type"),
    (field("Table", "created_at", "format"), "date", "200.created_at has a new format"),
    (named("TableStatus", "enum"), plus("paused"), "200.status has a new value"),
    (named("GameSlug", "enum"), but_first, "200.game has lost a value"),
    (field("Move", "label"), GONE, "200.legal_moves[].label is gone"),
    (named("SuitGameView", "properties"), lambda was: dict(list(was.items())[1:]), "200.view"),
    (field("TableFinishedEvent", "data", "properties", "reason"), GONE, "events[].data.reason is gone"),
    (field("TableFinishedEvent", "type", "const"), "ended", "events[].type has lost a value"),
    (named("HistoryEvent", "anyOf"), but_first, "events[]"),
    (named("Record"), GONE, "the component Record is gone"),
]
HARMLESS = [
    (("paths", "/api/v1/new/"), {"get": {}}),
    ((*MOVE, "description"), "Other words."),
    ((*MOVE, "security"), plus({"another": ["play"]})),
    ((*MOVE, "responses", "410"), {}),
    ((*LIST, "parameters"), plus({"in": "query", "name": "x", "schema": TEXT})),
    (field("MoveInput", "comment"), TEXT),
    (field("MoveInput", "move", "maxLength"), 10**6),
    (named("MoveInput", "required"), but_first),
    (field("TableInput", "seating", "enum"), plus("by_rating")),
    (field("Table", "title"), TEXT),
    (field("Table", "prompt"), TEXT),
    (named("GameSlug", "enum"), plus("draughts")),
    (field("Table", "view", "anyOf"), plus({"type": "object", "properties": {"board": TEXT}})),
    (named("HistoryEvent", "anyOf"), plus({"type": "object", "properties": {"type": {"const": "new"}}})),
]


@pytest.mark.parametrize(("place", "change", "report"), BREAKING, ids=[case[2] for case in BREAKING])
def test_the_checker_reports_a_break(place, change, report):
    faults = found(place, change)
    assert any(report in fault for fault in faults), faults


@pytest.mark.parametrize(("place", "change"), HARMLESS)
def test_the_checker_lets_the_api_grow(place, change):
    assert found(place, change) == []
