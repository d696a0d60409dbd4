"""The OpenAPI schema: valid, committed, and true of every game."""

import json
from random import Random

import jsonschema_rs
import pytest
from django.core.management import call_command

from games.api import representations
from games.api.openapi import titles
from games.api.openapi.generator import document
from games.domain import table_events
from rules_engine import chance, codec, referee, registry
from tests.cast import start_table
from tests.games.api.client import Api
from tests.games.api.conformance import component, validator
from tests.harness.environment import ROOT

COMMITTED = ROOT / "docs" / "openapi.json"
REFRESH = "kingpost spectacular --format openapi-json --fail-on-warn --file docs/openapi.json"
EACH_GAME = pytest.mark.parametrize("game", registry.VERSIONS, ids=lambda game: game.slug)


def test_the_schema_is_valid_with_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", file=tmp_path / "s")
    assert json.loads((tmp_path / "s").read_text())["openapi"] == "3.1.0"


def test_the_committed_schema_is_up_to_date():
    same = json.loads(COMMITTED.read_text()) == document()
    assert same, f"Run: {REFRESH}"


def test_the_schema_needs_no_token(client):
    answer = client.get("/api/v1/schema/", headers={"Accept": "*/*"})
    assert answer.json() == document()
    assert client.get("/api/v1/schema/", headers={"If-None-Match": answer["ETag"]}).status_code == 304


def operations():
    return [operation for path in document()["paths"].values() for operation in path.values()]


def test_every_operation_has_a_summary_and_every_body_an_example():
    for operation in operations():
        assert operation.get("summary"), operation["operationId"]
        for content in operation.get("requestBody", {}).get("content", {}).values():
            assert "example" in content, operation["operationId"]


def test_every_example_fits_its_schema():
    messages = [operation.get("requestBody", {}) for operation in operations()]
    messages += [response for operation in operations() for response in operation["responses"].values()]
    messages += document()["components"]["responses"].values()
    for content in (content for message in messages for content in message.get("content", {}).values()):
        shown = [example["value"] for example in content.get("examples", {}).values()]
        for example in [content["example"]] if "example" in content else shown:
            validator(content["schema"]).validate(example)
    for name in ("Table", "Step", *(titles.component(game, "View") for game in registry.VERSIONS)):
        component(name).validate(document()["components"]["schemas"][name]["examples"][0])


@EACH_GAME
def test_each_view_and_event_of_a_whole_game_fits_its_component(game):
    rng = Random(1)
    dice = chance.RandomChance(rng)
    after = referee.start(game, game.seat_counts[-1], {}, dice)
    while True:
        position = after.position
        for seat in (0, None):
            component(titles.component(game, "View")).validate(codec.encode(position.view(seat)))
        for event in map(table_events.stored, after.events):
            shown = {"type": event["type"], "text": "", "private": False, "data": event["data"]}
            component("HistoryEvent").validate(shown)
        if position.over:
            break
        seat = position.waiting_on[0]
        after = referee.play(position, seat, rng.choice(position.legal_moves(seat)), dice)


@pytest.mark.parametrize(
    "fault", [{"scores": "none"}, {"undeclared": 1}, {"status": "paused"}, {"game": "jocasta"}], ids=str
)
def test_the_tests_client_refuses_an_answer_that_strays_from_the_schema(north, east, monkeypatch, fault):
    table, honest = start_table("suit-game", north, east), representations.table
    Api(north).table(table)
    monkeypatch.setattr(representations, "table", lambda seen: honest(seen) | fault)
    with pytest.raises(jsonschema_rs.ValidationError):
        Api(north).table(table)
