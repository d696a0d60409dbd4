"""How long a bot may think: an amount of work, with a ceiling on CPU time in case the machine is slow.

Work is what makes a choice repeatable from a seed. The ceiling counts the calling thread's CPU time, so a
busy machine does not change a choice either.

>>> meter = Budget(work=3, seconds=1).start()
>>> [meter.spend() for _ in range(4)]
[True, True, True, False]
"""

from dataclasses import dataclass
from time import thread_time

# CPU limits for one move. They leave some time for the bot to finish the step that it is on.
NORMAL_SECONDS = 0.2
HARD_SECONDS = 0.8

# Reading the clock is slow compared with a unit of work, so a meter reads it only about this many times a
# move.
CLOCK_READINGS = 128


@dataclass(frozen=True, slots=True)
class Budget:
    """`work` is in a bot's own unit: positions searched, or moves played out."""

    work: int
    seconds: float

    def scaled(self, factor: float) -> "Budget":
        """More or less work, for benchmarks and tests. The ceiling rises with it but never falls."""
        return Budget(max(1, round(self.work * factor)), self.seconds * max(1, factor))

    def start(self) -> "Meter":
        return Meter(self)


class Meter:
    """What is left of a budget, for one move."""

    __slots__ = ("_deadline", "_next_reading", "_stride", "left")

    def __init__(self, budget: Budget) -> None:
        self.left = budget.work
        self._deadline = thread_time() + budget.seconds
        self._stride = max(1, budget.work // CLOCK_READINGS)
        self._next_reading = budget.work - self._stride

    def spend(self, work: int = 1) -> bool:
        """Counts `work`, and says whether the budget covered it. Once false, it stays false."""
        self.left -= work
        if self.left <= self._next_reading:
            self._next_reading = self.left - self._stride
            if thread_time() > self._deadline:
                self.left = -1
        return self.left >= 0
