"""Replays a record's log through the referee, and reports each error with the entry that caused it."""

from collections.abc import Callable, Iterator
from functools import partial

from rules_engine import referee
from rules_engine.chance import SeededChance
from rules_engine.errors import ChanceError, GameOverError, NotYourTurnError, RulesError
from rules_engine.phrases import listing, quoted
from rules_engine.protocol import Chance
from rules_engine.records import seeds
from rules_engine.records.record import AbsenceEntry, ChanceEntry, Entry, MoveEntry, Record, RecordError
from rules_engine.records.recorded_chance import RecordedChance
from rules_engine.referee import Position, Transition

# What an entry does, once it has a source of chance.
Action = Callable[[Chance], Transition]


def transitions(record: Record) -> Iterator[Transition]:
    """The opening, then one transition for each entry that changes the position.

    Each includes the chance results that follow its entry. `RecordError` comes at the first bad entry.
    """
    action: Action | None = partial(referee.start, record.game, record.players, record.options)
    read = 0
    seeded = seeds.chance_of(record)
    while True:
        if action:
            transition, used = _run(action, record, read)
            if seeded and used:
                _check_against_seed(action, seeded, record, read)
            read += used
            yield transition
        if read == len(record.log):
            return
        try:
            action = _action(transition.position, record.log[read])
        except RulesError as error:
            raise _refusal(record, read, error) from error
        read += 1


def _action(position: Position, entry: Entry) -> Action | None:
    if position.over:
        raise GameOverError("The game is already over.")
    match entry:
        case MoveEntry():
            return partial(_play, position, entry)
        case ChanceEntry():
            raise ChanceError("No chance result is due here.")
        case AbsenceEntry(kind="timeout"):
            return None
        case AbsenceEntry(kind="close", seats=seats):
            return lambda chance: referee.close(position, seats)
        case AbsenceEntry():
            return partial(referee.leave, position, entry.seats)


def _play(position: Position, entry: MoveEntry, chance: Chance) -> Transition:
    try:
        return referee.play(position, entry.seat, entry.move, chance)
    except NotYourTurnError as error:
        awaited = listing(f"seat {seat}" for seat in position.waiting_on)
        raise NotYourTurnError(f"It is not this seat's turn: the game awaits {awaited}.") from error


def _run(action: Action, record: Record, read: int) -> tuple[Transition, int]:
    """Run the action of the last entry read. Return its transition and how many chance results it used."""
    chance = RecordedChance(tuple(_chance_lines(record, read)))
    try:
        return action(chance), chance.used
    except ChanceError as error:
        raise _refusal(record, read + chance.used, error) from error
    except RulesError as error:
        raise _refusal(record, read - 1, error) from error


def _check_against_seed(action: Action, seeded: SeededChance, record: Record, read: int) -> None:
    """Run the action again with chance from the seed, and check that the record has the same results."""
    before = len(seeded.lines)
    action(seeded)
    for offset, (due, given) in enumerate(
        zip(seeded.lines[before:], _chance_lines(record, read), strict=False)
    ):
        if due.lower().split() != given.lower().split():
            raise _refusal(record, read + offset, ChanceError(f"The seed gives {quoted(due)} here."))


def _chance_lines(record: Record, index: int) -> Iterator[str]:
    while index < len(record.log) and isinstance(entry := record.log[index], ChanceEntry):
        yield entry.line
        index += 1


def _refusal(record: Record, index: int, cause: RulesError) -> RecordError:
    if index < len(record.log):
        return RecordError(f"Log entry {index + 1} ({record.log[index]}): {cause}")
    if record.log:
        return RecordError(f"The log stops after entry {index} ({record.log[-1]}): {cause}")
    return RecordError(f"The log stops before entry 1: {cause}")
