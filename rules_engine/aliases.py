"""Keeps released Python names working after they move, from each top package's table in `moved.py`.

A table maps an old name to the present one, in the notation of `pkgutil.resolve_name`:

    "games.old": "games.new"                           a module
    "games.old:name": "games.new:other"                a function, class or constant
    "games.old:Class.name": "games.new:Class.other"    an attribute, renamed within its class

An old name gives the very same object as the new one, so `mock.patch` and `pickle` work through it. This
module lives in the rules engine because every other package may import from there.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any


class MovedNameWarning(DeprecationWarning):
    """The name still works, and the message gives the present one."""


def install(moved: Mapping[str, str]) -> None:
    """Makes the old names importable. A top package calls this before it imports any of its modules."""
    sys.meta_path.insert(0, _Finder(moved))


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} has moved to {new}".replace(":", "."), MovedNameWarning, stacklevel=3)


class _Finder(MetaPathFinder):
    def __init__(self, moved: Mapping[str, str]) -> None:
        self.modules = {old: new for old, new in moved.items() if ":" not in old}
        # For each current module, the old names that must still be importable from it.
        self.names: dict[str, dict[str, str]] = defaultdict(dict)
        for old in moved.keys() - self.modules.keys():
            module, name = old.split(":")
            self.names[self.modules.get(module, module)][name] = moved[old]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self.modules:
            return ModuleSpec(name, _MovedModuleLoader(self.modules[name]))
        if name in self.names and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _OldNamesLoader(name, spec.origin, self.names[name])
            return spec
        return None


class _MovedModuleLoader(Loader):
    def __init__(self, new: str) -> None:
        self.new = new

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, self.new)
        # An import returns whatever its loader leaves in sys.modules.
        sys.modules[module.__name__] = import_module(self.new)


class _OldNamesLoader(SourceFileLoader):
    """Loads a module as usual, then adds the names that it used to have."""

    def __init__(self, name: str, path: str, old_names: Mapping[str, str]) -> None:
        super().__init__(name, path)
        self.old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)

        def old_name(name: str) -> Any:
            if name not in self.old_names:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            _warn(f"{self.name}:{name}", self.old_names[name])
            return resolve_name(self.old_names[name])

        vars(module)["__getattr__"] = old_name
        for old, new in self.old_names.items():
            if "." in old:
                owner = resolve_name(new.rpartition(".")[0])
                setattr(owner, old.rpartition(".")[2], _OldAttribute(f"{self.name}:{old}", new))


class _OldAttribute:
    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new

    def __get__(self, instance: object, owner: type) -> Any:
        _warn(self.old, self.new)
        return getattr(owner if instance is None else instance, self.new.rpartition(".")[2])
