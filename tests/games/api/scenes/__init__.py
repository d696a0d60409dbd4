"""What the walk and the fuzzer need to make a route succeed, where its declared examples are not enough.

Without a scene, a route is called with its `example` body and `path` values, at a Four Kingdoms table in
each stage (`world.STAGES`), and must succeed for somebody in one of them. Otherwise add a module here:

    @scene("delete_note")
    def a_note_to_delete(world):
        note = notes.add(world.table.id, world.owner, "Lead blue")
        return Call(path={"note": note.pk})

`world` has `table`, `owner` (who opened it, in seat 0), `partner`, `opponent` (seat 1) and `stranger`.
"""

import importlib
import pkgutil
from dataclasses import dataclass, field

SCENES = {}


@dataclass(frozen=True)
class Call:
    """What to send in place of the examples."""

    path: dict = field(default_factory=dict)
    body: dict | None = None
    query: dict = field(default_factory=dict)


def scene(*operations, stage="playing"):
    """Arranges these operations at a table in this stage. The function may return a `Call`."""

    def register(arrange):
        SCENES.update(dict.fromkeys(operations, (stage, arrange)))
        return arrange

    return register


def all_scenes():
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return SCENES
