"""Type annotations as JSON Schema. Answers are TypedDicts, so describing them costs a request nothing.

A field may be a scalar, `datetime`, `Literal`, an enum, a union, a list, sequence or mapping, `Any`, or
another TypedDict, which becomes a named component. `NotRequired` and `Annotated[X, "Its meaning."]` work.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

Schema = dict[str, Any]

SCALARS: dict[Any, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    NoneType: {"type": "null"},
    datetime: {"type": "string", "format": "date-time"},
    date: {"type": "string", "format": "date"},
    Any: {},
}


@dataclass(frozen=True)
class Computed:
    """Used in `Annotated` for a schema that a type cannot express, such as one that depends on the games."""

    make: Callable[["SchemaBuilder"], Schema]


class SchemaBuilder:
    """Converts annotations to JSON Schema, and collects the named components that they refer to."""

    def __init__(self) -> None:
        self.components: dict[str, Schema] = {}

    def named(self, name: str, schema: Schema) -> Schema:
        if self.components.setdefault(name, schema) != schema:
            raise TypeError(f"Two different types are called {name}.")
        return {"$ref": f"#/components/schemas/{name}"}

    def of(self, hint: Any) -> Schema:
        origin, args = get_origin(hint), get_args(hint)
        if origin is NotRequired:
            return self.of(args[0])
        if origin is Annotated:
            return self._annotated(args[0], args[1:])
        if origin in (Union, UnionType):
            return any_of([self.of(arg) for arg in args])
        if origin is Literal:
            return choice(args)
        if origin in (list, tuple, Sequence):
            return {"type": "array", "items": self.of(args[0])}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(args[1])}
        if is_typeddict(origin or hint):
            return self._object(origin or hint, args)
        if isinstance(hint, type) and issubclass(hint, Enum):
            return choice([member.value for member in hint])
        return dict(SCALARS[hint])

    def _annotated(self, hint: Any, notes: Sequence[object]) -> Schema:
        computed = [note.make(self) for note in notes if isinstance(note, Computed)]
        words = " ".join(note for note in notes if isinstance(note, str))
        return (computed[0] if computed else self.of(hint)) | ({"description": words} if words else {})

    def _object(self, kind: Any, args: Sequence[Any]) -> Schema:
        hints = get_type_hints(kind, include_extras=True)
        if args:
            hints = {
                name: hint[args] if getattr(hint, "__parameters__", ()) else hint
                for name, hint in hints.items()
            }
        schema = {
            "type": "object",
            "properties": {name: self.of(hint) for name, hint in hints.items()},
            "required": [name for name in hints if name in kind.__required_keys__],
        }
        words = {"description": inspect.cleandoc(kind.__doc__)} if kind.__doc__ else {}
        return self.named("".join(part.__name__ for part in (*args, kind)), words | schema)


def choice(values: Sequence[Any]) -> Schema:
    plain = [value.value if isinstance(value, Enum) else value for value in values]
    return SCALARS[type(plain[0])] | {"enum": plain}


def any_of(schemas: Sequence[Schema]) -> Schema:
    return {"anyOf": [branch for schema in schemas for branch in schema.get("anyOf", [schema])]}
