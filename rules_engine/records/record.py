"""The `Record` type, and the validation that builds it from decoded JSON. Moves are checked on replay."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from rules_engine import referee, registry
from rules_engine.errors import RulesError, SetupError
from rules_engine.phrases import listing, quoted, shown
from rules_engine.protocol import AnyGame, Options, Seats

FORMAT = 1
# Far beyond any real game, and low enough that a refusal comes quickly.
LONGEST_LOG = 100_000

Value = TypeVar("Value")

_ENTRY_KINDS = ("move", "chance", "resign", "forfeit", "close", "timeout")
_TYPE_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


class RecordError(RulesError):
    """A record that cannot be read or replayed. The message names the entry, if one is at fault."""


@dataclass(frozen=True, slots=True)
class MoveEntry:
    seat: int
    move: str

    def __str__(self) -> str:
        return f"seat {self.seat}, {quoted(self.move)}"


@dataclass(frozen=True, slots=True)
class ChanceEntry:
    line: str

    def __str__(self) -> str:
        return f"chance {quoted(self.line)}"


@dataclass(frozen=True, slots=True)
class AbsenceEntry:
    """Seats that did not move: `kind` is `resign`, `forfeit`, `close` or `timeout`."""

    kind: str
    seats: Seats

    def __str__(self) -> str:
        return f"{self.kind} {list(self.seats)}"


Entry = MoveEntry | ChanceEntry | AbsenceEntry


@dataclass(frozen=True, slots=True)
class Seed:
    """What a table's chance was derived from, as its record gives it."""

    seed: bytes
    entropy: tuple[str, ...]
    seating: Seats | None


@dataclass(frozen=True, slots=True)
class Record:
    """A valid set-up, with a value for every option, and a well-formed log."""

    game: AnyGame
    players: int
    options: Options
    log: tuple[Entry, ...]
    seed_hash: str | None = None
    seed: Seed | None = None


def parse(data: object) -> Record:
    """The record in a decoded JSON value. Keys that it does not know are ignored."""
    if not isinstance(data, dict):
        raise RecordError(f"A record is a JSON object, not {shown(data)}.")
    if (version := _field(data, "format", int)) != FORMAT:
        raise RecordError(f"The record is in format {shown(version)}; only format {FORMAT} can be read.")
    try:
        game = registry.find(_field(data, "game", str), _field(data, "rules", int))
        players = _field(data, "players", int)
        asked = _field(data, "options", dict) if "options" in data else {}
        options = referee.settle_options(game, players, asked)
    except SetupError as error:
        raise RecordError(str(error)) from error
    log = tuple(_entries(_field(data, "log", list), players))
    return Record(game, players, options, log, _hex(data, "seed_hash"), _seed(data, players))


def _hex(data: dict[str, Any], key: str) -> str | None:
    if data.get(key) is None:
        return None
    digits = _field(data, key, str).strip().lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise RecordError(f'"{key}" must be 64 hexadecimal digits, not {quoted(digits)}.')
    return digits


def _seed(data: dict[str, Any], players: int) -> Seed | None:
    # A "seed" without a hash to check it against proves nothing, and the key may belong to another program.
    if data.get("seed_hash") is None or (digits := _hex(data, "seed")) is None:
        return None
    entropy = [] if data.get("entropy") is None else _field(data, "entropy", list)
    if not all(isinstance(text, str) and text.isprintable() for text in entropy):
        raise RecordError('"entropy" must be a list of lines of text.')
    seating = None
    if data.get("seating") is not None:
        seating = tuple(_seat(_plain(seat), players) for seat in _field(data, "seating", list))
    return Seed(bytes.fromhex(digits), tuple(entropy), seating)


def _entries(items: list[object], players: int) -> Iterator[Entry]:
    if len(items) > LONGEST_LOG:
        raise RecordError(
            f"The log is too long: it has {len(items):,} entries, and the limit is {LONGEST_LOG:,}."
        )
    for number, item in enumerate(items, start=1):
        try:
            yield _entry(item, players)
        except RecordError as error:
            raise RecordError(f"Log entry {number}: {error}") from error


def _entry(item: object, players: int) -> Entry:
    if not isinstance(item, dict):
        raise RecordError(f"An entry is a JSON object, not {shown(item)}.")
    match [kind for kind in _ENTRY_KINDS if kind in item]:
        case []:
            raise RecordError(f"An entry needs one of the keys {listing(map(quoted, _ENTRY_KINDS), 'or')}.")
        case ["move"]:
            return MoveEntry(_seat(_field(item, "seat", int), players), _field(item, "move", str))
        case ["chance"]:
            return ChanceEntry(_field(item, "chance", str))
        case [kind]:
            return _absence(kind, _field(item, kind, list), players)
        case kinds:
            raise RecordError(f"The keys {listing(map(quoted, kinds))} need an entry each.")


def _absence(kind: str, listed: list[object], players: int) -> AbsenceEntry:
    seats = tuple(_seat(_plain(seat), players) for seat in listed)
    if len(set(seats)) < len(seats):
        raise RecordError(f'"{kind}" names a seat twice.')
    # "close" may list no seats, when all the absent players had already resigned or forfeited.
    if not seats and kind != "close":
        raise RecordError(f'"{kind}" names no seat.')
    return AbsenceEntry(kind, seats)


def _seat(value: object, players: int) -> int:
    if type(value) is not int or not 0 <= value < players:
        raise RecordError(f"There is no seat {shown(value)}: the seats are 0 to {players - 1}.")
    return value


def _field(data: dict[str, Any], key: str, kind: type[Value]) -> Value:
    if key not in data:
        raise RecordError(f'The key "{key}" is missing.')
    value = _plain(data[key])
    # Python counts true and false as whole numbers.
    if isinstance(value, bool) or not isinstance(value, kind):
        raise RecordError(f'"{key}" must be {_TYPE_NAMES[kind]}, not {shown(value)}.')
    return value


def _plain(value: object) -> object:
    """JSON has one kind of number, and some programs write 1 as 1.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
