"""Each game's view, events and options as named components, from the game's own types."""

from typing import Any

from games.api.openapi.json_schema import Schema, SchemaBuilder, any_of, choice
from games.domain import table_events
from rules_engine import codec, registry
from rules_engine.protocol import AnyGame


def component(game: AnyGame, part: str) -> str:
    """`FourKingdomsView`, and for later rules `FourKingdoms2View`."""
    return f"{game.slug.title().replace('-', '')}{game.rules if game.rules > 1 else ''}{part}"


def slugs(shapes: SchemaBuilder) -> Schema:
    return shapes.named("GameSlug", choice([game.slug for game in registry.games()]))


def views(shapes: SchemaBuilder) -> Schema:
    return any_of(
        [shapes.named(component(game, "View"), _data(game.view_type)) for game in registry.versions()]
    )


def options(shapes: SchemaBuilder) -> Schema:
    return any_of([shapes.named(component(game, "Options"), _options(game)) for game in registry.versions()])


def events(shapes: SchemaBuilder) -> Schema:
    found = {}
    for game in registry.versions():
        for type_name, kind in table_events.event_types(game).items():
            shared = issubclass(kind, table_events.TableEvent)
            name = kind.__name__ if shared else component(game, kind.__name__)
            found[name] = shapes.named(f"{name}Event", _event(type_name, kind))
    return shapes.named("HistoryEvent", any_of(list(found.values())))


def _data(kind: type[Any]) -> Schema:
    words = " ".join((kind.__doc__ or "").split())
    # Python uses a dataclass's signature as its docstring if it has none. That is no description.
    return ({} if words.startswith(f"{kind.__name__}(") else {"description": words}) | codec.schema(
        kind, described=True
    )


def _options(game: AnyGame) -> Schema:
    properties = {
        option.name: ({"type": "boolean"} if isinstance(option.default, bool) else choice(option.values))
        | {"description": option.help}
        for option in game.options
    }
    required = [option.name for option in game.options if not option.added_later]
    return {"type": "object", "properties": properties, "required": required}


def _event(type_name: str, kind: type[Any]) -> Schema:
    properties = {
        "type": {"type": "string", "const": type_name, "description": "Which kind of event it is."},
        "text": {"type": "string", "description": "The event as a sentence."},
        "private": {"type": "boolean", "description": "True if only some of the seats were told."},
        "data": {"description": "The facts of the event."} | _data(kind),
    }
    return {"type": "object", "properties": properties, "required": list(properties)}
