"""A check, and the list that collects a module's checks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules_engine.conformance.playthroughs import Setup
from rules_engine.protocol import AnyGame

Run = Callable[[Setup], None]
Setups = Callable[[AnyGame], Iterable[Setup]]


@dataclass(frozen=True)
class Check:
    run: Run
    setups: Setups

    def __str__(self) -> str:
        return self.run.__name__.replace("_", " ")


class Checks(list[Check]):
    def on(self, setups: Setups) -> Callable[[Run], Run]:
        def add(run: Run) -> Run:
            self.append(Check(run, setups))
            return run

        return add
