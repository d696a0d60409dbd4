"""Frozen dataclasses to JSON values and back, and their JSON Schema, all from type annotations.

A field may be a bool, int, float, str, `Literal`, `StrEnum`, `X | None`, `tuple[X, ...]` or another
such dataclass. `Annotated[X, "What it means."]` describes a field.
"""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

Value = TypeVar("Value")
Convert = Callable[[Any], Any]

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string"}


def encode(value: object) -> dict[str, Any]:
    kind: Any = type(value)
    encoded: dict[str, Any] = _converter(kind, decoding=False)(value)
    return encoded


def decode(kind: type[Value], data: dict[str, Any]) -> Value:
    hint: Any = kind
    decoded: Value = _converter(hint, decoding=True)(data)
    return decoded


def type_name(kind: type[Any]) -> str:
    """The public name of an event type: `CardPlayed` is `card_played`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


def schema(hint: Any, described: bool = False) -> dict[str, Any]:
    """The JSON Schema of what `encode` gives for this type, with the fields' descriptions if asked."""
    if hint in _SCALARS:
        return {"type": _SCALARS[hint]}
    if get_origin(hint) is Literal:
        return {"type": _SCALARS[type(get_args(hint)[0])], "enum": list(get_args(hint))}
    if get_origin(hint) is tuple:
        return {"type": "array", "items": schema(_item(hint), described)}
    if get_origin(hint) in (Union, UnionType):
        return {"anyOf": [schema(_present(hint), described), {"type": "null"}]}
    if isinstance(hint, type) and issubclass(hint, Enum):
        return {"type": "string", "enum": [member.value for member in hint]}
    properties = {name: schema(field, described) for name, field in _fields(hint).items()}
    for name, words in _descriptions(hint).items() if described else ():
        properties[name]["description"] = words
    return {"type": "object", "properties": properties, "required": list(properties)}


def undescribed(hint: Any) -> list[str]:
    """The fields of this type, and of the types inside it, that lack a description, as `Class.field`."""
    if not (isinstance(hint, type) and is_dataclass(hint)):
        return [name for part in get_args(hint) for name in undescribed(part)]
    parts = _fields(hint)
    own = [f"{hint.__name__}.{name}" for name in parts if name not in _descriptions(hint)]
    return list(dict.fromkeys([*own, *(name for part in parts.values() for name in undescribed(part))]))


@cache
def fingerprint(kind: Any) -> str:
    """Changes whenever the stored shape of the type does."""
    return hashlib.sha256(json.dumps(schema(kind)).encode()).hexdigest()[:12]


def _same(value: Any) -> Any:
    return value


@cache
def _converter(hint: Any, decoding: bool) -> Convert:
    if hint in _SCALARS or get_origin(hint) is Literal:
        return _same
    if get_origin(hint) is tuple:
        item = _converter(_item(hint), decoding)
        collect: Convert = tuple if decoding else list
        return collect if item is _same else lambda items: collect(map(item, items))
    if get_origin(hint) in (Union, UnionType):
        present = _converter(_present(hint), decoding)
        return lambda value: None if value is None else present(value)
    if isinstance(hint, type) and issubclass(hint, Enum):
        member: Convert = hint
        return member if decoding else str
    parts = {name: _converter(field, decoding) for name, field in _fields(hint).items()}
    if decoding:
        return lambda data: hint(**{name: parts[name](value) for name, value in data.items()})
    return lambda value: {name: convert(getattr(value, name)) for name, convert in parts.items()}


def _fields(kind: Any) -> dict[str, Any]:
    if not is_dataclass(kind):
        raise TypeError(f"{kind!r} cannot be stored")
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _descriptions(kind: Any) -> dict[str, str]:
    hints = get_type_hints(kind, include_extras=True)
    notes = ((name, note) for name in _fields(kind) for note in getattr(hints[name], "__metadata__", ()))
    return {name: note for name, note in notes if isinstance(note, str) and note.strip()}


def _item(hint: Any) -> Any:
    item, *rest = get_args(hint)
    if rest != [...]:
        raise TypeError(f"{hint!r} cannot be stored: use tuple[X, ...] or a dataclass")
    return item


def _present(hint: Any) -> Any:
    present, *others = (arg for arg in get_args(hint) if arg is not NoneType)
    if others:
        raise TypeError(f"{hint!r} cannot be stored: the only union allowed is X | None")
    return present
