"""Every field of every view and event says what it means, in the schema that clients read."""

from dataclasses import dataclass
from typing import Annotated

from games.domain import table_events
from rules_engine import codec, registry

ADVICE = 'Write Annotated[TYPE, "What it means."] as the type of each, then refresh docs/openapi.json.'


def lacking(components, schema, path):
    """The paths of the properties with no description, at any depth."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        yield from lacking(components, components[name], name)
    for name, part in schema.get("properties", {}).items():
        if not part.get("description"):
            yield f"{path}.{name}"
        yield from lacking(components, part, f"{path}.{name}")
    for part in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from lacking(components, part, path)


def test_every_field_of_a_view_or_event_is_described():
    kinds = [
        kind
        for game in registry.VERSIONS
        for kind in (game.view_type, *table_events.event_types(game).values())
    ]
    assert sorted({name for kind in kinds for name in codec.undescribed(kind)}) == [], ADVICE


def test_the_descriptions_reach_the_schema(client, db):
    components = client.get("/api/v1/schema/").json()["components"]["schemas"]
    names = [name for name in components if name.endswith(("View", "Event"))]
    assert {"FourKingdomsView", "FeedEvent", "HistoryEvent"} <= set(names)
    assert sorted({path for name in names for path in lacking(components, components[name], name)}) == [], (
        ADVICE
    )


def test_a_description_is_missed_at_any_depth_and_changes_no_stored_shape():
    @dataclass
    class Inner:
        bare: int

    @dataclass
    class Described:
        inner: Annotated[tuple[Inner | None, ...], "Words."]

    @dataclass
    class Bare:
        inner: tuple[Inner | None, ...]

    assert codec.undescribed(Described) == ["Inner.bare"]
    assert codec.fingerprint(Described) == codec.fingerprint(Bare)
