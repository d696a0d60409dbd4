"""Bot files: somebody's Python file with `choose(game, view, moves, rng)`, and plain words for its faults."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from rules_engine.phrases import printable, quoted

SIGNATURE = "choose(game, view, moves, rng)"
MOST_MOVES_SHOWN = 12

Choose = Callable[[str, dict[str, Any], list[str], Random], object]

# By absolute path. Each process of the arena runs a file once.
_loaded: dict[Path, Choose] = {}


class BotError(Exception):
    """A bot file cannot be loaded, failed, or answered with no legal move. The message is for its author."""


def is_file(name: str) -> bool:
    return name.lower().endswith(".py")


@dataclass(frozen=True, slots=True)
class BotFile:
    """It holds only the path, as it was typed, so that it can be sent to another process."""

    name: str

    @property
    def path(self) -> Path:
        return Path(self.name).expanduser().absolute()

    def load(self) -> None:
        """Runs the file as it is now. If that fails, the version that was last loaded stays."""
        module = ModuleType(f"kingpost_bot_{abs(hash(self.path))}")
        module.__file__ = str(self.path)
        # Dataclasses look their module up, and a script expects to import the files beside it.
        sys.modules[module.__name__] = module
        if str(self.path.parent) not in sys.path:
            sys.path.append(str(self.path.parent))
        source = self._source()
        with self._authors_code("could not be loaded"):
            exec(compile(source, self.path, "exec", dont_inherit=True), module.__dict__)
        _loaded[self.path] = self._choose_of(module)

    def choose(self, game: str, view: dict[str, Any], moves: Sequence[str], rng: Random) -> str:
        """The file's answer. It is text, but only the referee can say whether it is legal."""
        if self.path not in _loaded:
            self.load()
        with self._authors_code("raised an error"):
            answer = _loaded[self.path](game, view, list(moves), rng)
        if not isinstance(answer, str):
            hint = " Is a `return` missing?" if answer is None else ""
            raise BotError(
                f"{self.name} answered {printable(repr(answer))[:80]}, but a move is text.{hint} "
                f"{_offer(moves)}"
            )
        return answer

    def illegal(self, move: str, reason: str, moves: Sequence[str]) -> BotError:
        return BotError(f"{self.name} answered {quoted(move)}, which is illegal. {reason} {_offer(moves)}")

    def _source(self) -> bytes:
        try:
            source = self.path.read_bytes()
        except OSError as error:
            raise BotError(f"{self.name} cannot be read: {error.strerror}.") from None
        if b"\0" in source:
            raise BotError(f"{self.name} is not UTF-8 text, and may be UTF-16. Save it again as UTF-8.")
        return source

    def _choose_of(self, module: ModuleType) -> Choose:
        choose: Choose | None = getattr(module, "choose", None)
        if not callable(choose):
            raise BotError(f"{self.name} has no function {SIGNATURE}.")
        if inspect.iscoroutinefunction(choose):
            raise BotError(f"In {self.name}, {SIGNATURE} must be a plain `def`, not `async def`.")
        try:
            inspect.signature(choose).bind(*range(4))
        except TypeError:
            raise BotError(f"In {self.name}, choose must take four arguments: {SIGNATURE}.") from None
        return choose

    @contextmanager
    def _authors_code(self, failure: str) -> Iterator[None]:
        """Sends its prints to standard error, away from results, and cuts our frames from its traceback."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frames = error.__traceback__
            while frames and frames.tb_frame.f_code.co_filename == __file__:
                frames = frames.tb_next
            told = "".join(traceback.format_exception(type(error), error, frames))
            raise BotError(f"{self.name} {failure}:\n{told.rstrip()}") from None


def _offer(moves: Sequence[str]) -> str:
    more = f" and {len(moves) - MOST_MOVES_SHOWN} more" if len(moves) > MOST_MOVES_SHOWN else ""
    return f"The legal moves were {', '.join(map(quoted, moves[:MOST_MOVES_SHOWN]))}{more}."
