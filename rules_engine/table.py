"""The engine at a prompt: one class that starts, plays, shows, imagines and saves any game.

>>> from rules_engine import Table
>>> table = Table.start("suit-game", seed=1)
>>> table.legal_moves()[:3]
('play A', 'play 2', 'play 3')
>>> table.play("play 7").play("play 9")
<Table of suit-game after 2 moves, waiting on seats 0 and 1>
"""

import hashlib
import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self

from rules_engine import bots, chance, codec, records, referee, registry
from rules_engine.errors import GameOverError, RulesError, SetupError
from rules_engine.phrases import counted, listing, shown
from rules_engine.protocol import AnyGame, Moves, Options, OptionValue, Seats, Told
from rules_engine.records.record import AbsenceEntry, ChanceEntry, Entry, MoveEntry
from rules_engine.referee import Position, Transition
from rules_engine.sentences import Addressed


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Table:
    """A game at one moment. It never changes: `play` returns a new table, so keep the old one to go back.

    Make one with `start`, `load` or `imagine`. A `seat` that is left out is the first one awaited.
    """

    position: Position
    # None in an imagined world, which has no past.
    _options: Options | None
    _key: bytes
    # The seed that all of the log's chance came from, if that is known.
    _seed: bytes | None = None
    _drawn: int = 0
    _log: tuple[Entry, ...] = ()
    _events: tuple[Told, ...] = ()

    @classmethod
    def start(
        cls,
        game: str | AnyGame,
        players: int | None = None,
        *,
        seed: int | None = None,
        **options: OptionValue,
    ) -> Self:
        """A new game, for its largest table if it has partners and otherwise its smallest.

        The same `seed` and moves give the same deals and dice.

        >>> Table.start("four-kingdoms", seed=1, crusade=True).players
        4
        """
        rules = _rules(game)
        players = _usual_seats(rules) if players is None else players
        settled = referee.settle_options(rules, players, options)
        secret = secrets.token_bytes(32) if seed is None else hashlib.sha256(str(seed).encode()).digest()
        key = chance.table_key(secret)
        dice = chance.SeededChance(key)
        opening = referee.start(rules, players, settled, dice)
        return cls(opening.position, settled, key, secret)._after(opening, dice)

    @classmethod
    def imagine(cls, game: str | AnyGame, view: Mapping[str, Any], rng: Random | None = None) -> Self:
        """A world that fits a view, with the unseen cards dealt at random. A bot can play on in it.

        >>> view = Table.start("four-kingdoms", seed=1).view(0)
        >>> Table.imagine("four-kingdoms", view).view(0) == view
        True
        """
        rules, rng = _rules(game), rng or Random()
        try:
            state = rules.imagine(codec.decode(rules.view_type, dict(view)), rng)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise SetupError("view", f"That is not a view of {rules.title}.") from error
        return cls(Position(rules, len(rules.scores(state)), state), None, rng.randbytes(32))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """The table at the end of a record, from `save` or a site. A bad one raises `RecordError`."""
        record = records.read(Path(path).read_bytes())
        steps = list(records.transitions(record))
        seed = record.seed
        key = chance.table_key(seed.seed, seed.entropy) if seed else secrets.token_bytes(32)
        return cls(
            steps[-1].position,
            record.options,
            key,
            seed.seed if seed and not seed.entropy else None,
            sum(isinstance(entry, ChanceEntry) for entry in record.log),
            record.log,
            tuple(told for step in steps for told in step.events),
        )

    @property
    def game(self) -> str:
        """The game's slug."""
        return self.position.game.slug

    @property
    def players(self) -> int:
        return self.position.players

    @property
    def waiting_on(self) -> Seats:
        return self.position.waiting_on

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def scores(self) -> tuple[int, ...]:
        return self.position.scores

    @property
    def winners(self) -> Seats:
        return self.position.winners

    def legal_moves(self, seat: int | None = None) -> Moves:
        return () if self.over else self.position.legal_moves(self._seat(seat))

    def play(self, move: str, seat: int | None = None) -> Self:
        """The table after a move, in any case and spacing. A `RulesError` says why one is not legal.

        >>> Table.start("four-kingdoms", seed=1).play("play wizard")  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        rules_engine.errors.IllegalMoveError: ...
        """
        seat, dice = self._seat(seat), chance.SeededChance(self._key, self._drawn)
        played = referee.play(self.position, seat, move, dice)
        return self._after(played, dice, MoveEntry(seat, played.move))

    def suggest(self, level: str = "easy", seat: int | None = None, rng: Random | None = None) -> str:
        """The move that one of the site's bots would make. With no `rng`, it is the same each time."""
        seat = self._seat(seat)
        if not (moves := self.position.legal_moves(seat)):
            raise RulesError(f"Seat {seat} has no move to make.")
        rng = rng or Random(b"%s:%d" % (self._key, len(self._log)))
        return bots.choose(self.position.game, level, self.position.view(seat), moves, rng)

    def finish(self, level: str = "random", rng: Random | None = None) -> Self:
        """The table once bots of this level have played every seat to the end.

        >>> Table.start("john-o-groats").finish().over
        True
        """
        table, rng = self, rng or Random(self._key)
        while not table.over:
            table = table.play(table.suggest(level, rng=rng))
        return table

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that a seat knows, as the API and a bot file have it. The seat None is a spectator."""
        return codec.encode(self.position.view(self._viewer(seat)))

    def describe(self, seat: int | None) -> str:
        """The position in words, as that seat sees it. `print(table)` shows it for the seat to move."""
        view = self.position.view(self._viewer(seat))
        return "\n".join(self.position.game.wording.describe(view, self._names(seat)))

    def history(self, seat: int | None) -> list[str]:
        """What that seat has been told so far, a sentence for each event."""
        narrate, names = self.position.game.wording.narrate, self._names(self._viewer(seat))
        return [narrate(told.event, names) for told in self._events if told.reaches(seat)]

    def record(self) -> dict[str, Any]:
        """The game so far, with every secret, as `kingpost replay` reads it."""
        if self._options is None:
            raise RulesError("An imagined world has no past, so it has no record.")
        record: dict[str, Any] = {"format": records.FORMAT, "game": self.game}
        record |= {"rules": self.position.game.rules, "players": self.players, "options": dict(self._options)}
        if self._seed:
            record |= {"seed_hash": chance.seed_hash(self._seed), "seed": self._seed.hex()}
        return record | {"log": list(_lines(self._log))}

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(json.dumps(self.record(), indent=1) + "\n", encoding="utf-8")

    def __str__(self) -> str:
        return self.describe(next(iter(self.waiting_on), None))

    def __repr__(self) -> str:
        seats = self.winners if self.over else self.waiting_on
        who = f"seat{'s' * (len(seats) > 1)} {listing(map(str, seats))}" if seats else "nobody"
        moves = counted(sum(isinstance(entry, MoveEntry) for entry in self._log), "move")
        return f"<Table of {self.game} after {moves}, {'won by' if self.over else 'waiting on'} {who}>"

    def _after(self, step: Transition, dice: chance.SeededChance, *cause: Entry) -> Self:
        return replace(
            self,
            position=step.position,
            _drawn=self._drawn + len(dice.lines),
            _log=(*self._log, *cause, *map(ChanceEntry, dice.lines)),
            _events=self._events + step.events,
        )

    def _seat(self, seat: int | None) -> int:
        if self.over:
            raise GameOverError("The game is over.")
        self._viewer(seat)
        return self.waiting_on[0] if seat is None else seat

    def _viewer(self, seat: int | None) -> int | None:
        if seat is not None and seat not in range(self.players):
            raise RulesError(f"There is no seat {shown(seat)}: the seats are 0 to {self.players - 1}.")
        return seat

    def _names(self, reader: int | None) -> Addressed:
        return Addressed((f"Seat {seat}" for seat in range(self.players)), reader)


def _rules(game: str | AnyGame) -> AnyGame:
    return registry.find(game) if isinstance(game, str) else game


def _usual_seats(game: AnyGame) -> int:
    most = max(game.seat_counts)
    return most if len(game.sides(most)) < most else min(game.seat_counts)


def _lines(log: Sequence[Entry]) -> Iterator[dict[str, Any]]:
    for entry in log:
        match entry:
            case MoveEntry(seat, move):
                yield {"seat": seat, "move": move}
            case ChanceEntry(line):
                yield {"chance": line}
            case AbsenceEntry(kind, seats):
                yield {kind: list(seats)}
