"""A match's events: those of the ordinary game, under the same names, each with its `round`."""

from collections.abc import Iterable
from dataclasses import fields, make_dataclass
from typing import Annotated, Any

from rules_engine.protocol import Told
from rules_engine.titles.four_kingdoms import events

_ROUND = Annotated[int, "The round of the match, from 1."]
_NEVER = (events.DrewForDealer, events.TheftTried, events.WatchKept, events.TheftCaught, events.DealStolen)


def _with_round(kind: type[Any]) -> type[Any]:
    numbered = make_dataclass(kind.__name__, [("round", _ROUND)], bases=(kind,), frozen=True, slots=True)
    numbered.__module__, numbered.__doc__ = __name__, kind.__doc__
    return numbered


_NUMBERED = {kind: _with_round(kind) for kind in events.EVENT_TYPES if kind not in _NEVER}
EVENT_TYPES = tuple(_NUMBERED.values())
# Pickle finds a class by its module and name.
globals().update({kind.__name__: kind for kind in EVENT_TYPES})


def in_round(number: int, happened: Iterable[Told]) -> tuple[Told, ...]:
    def numbered(event: Any) -> object:
        return _NUMBERED[type(event)](*(getattr(event, each.name) for each in fields(event)), number)

    return tuple(Told(numbered(told.event), told.audience) for told in happened)
