"""The only writer of the log. Each function takes a locked table and leaves it consistent."""

from collections.abc import Sequence

from games.domain import table_events
from games.domain.table_events import (
    TableEvent,
    TableFinished,
    TableSeatLeft,
    TableSeatSuspended,
    TableStarted,
)
from games.models import Entry, Notice, Seat, Table
from games.services.locked import autoplay, turns
from games.services.locked.change import Change
from games.work import enqueue
from rules_engine import chance, referee, rounds
from rules_engine.protocol import Told, to_all

RATE = "games.tasks.ratings.rate"


def table_key(table: Table) -> bytes:
    return chance.table_key(bytes.fromhex(table.seed), table.entropy)


def start(change: Change) -> None:
    table = change.table
    table.status = Table.Status.PLAYING
    table.started_at = change.now
    table.steps_shown = [0] * (table.players + 1)
    dice = _dice(table)
    opening = referee.start(table.game, table.players, table.options, dice)
    entry = Entry(kind=Entry.Kind.START, chance=dice.lines)
    _advance(change, entry, opening, [TableStarted()])
    _play_formalities(change)


def move(change: Change, seat: Seat, text: str, by: Entry.By, prompt: str = "") -> None:
    """Applies a move, then any formalities: moves that the site makes because they involve no choice.

    `prompt` is the one that the move quoted, if that was a round's. Raises the referee's `RulesError`.
    """
    _move(change, seat, text, by, prompt)
    _play_formalities(change)


def leave(change: Change, seats: Sequence[Seat], how: Seat.Left) -> None:
    resigned = how == Seat.Left.RESIGNED
    numbers = [seat.number for seat in seats]
    dice = _dice(change.table)
    after = referee.leave(change.position, numbers, dice)
    for seat in seats:
        seat.left, seat.stand_in = how, ""
    bot_finishes = not (after.position.over or change.table.game.forfeit or _deserted(change))
    entry = Entry(
        kind=Entry.Kind.RESIGN if resigned else Entry.Kind.FORFEIT, seats=numbers, chance=dice.lines
    )
    said = [
        TableSeatLeft(number, "resigned" if resigned else "forfeited", bot_finishes) for number in numbers
    ]
    _advance(change, entry, after, said)
    for seat in seats:
        turns.start_turn(change, seat)
    close_if_deserted(change)
    _play_formalities(change)


def replace_suspended(change: Change) -> None:
    """Has a stand-in hold the seat of each suspended account at a running table."""
    for seat in filter(turns.needs_stand_in, change.seats):
        seat.stand_in = Seat.StandIn.HOLDING
        note(change, TableSeatSuspended(seat.number), Entry.Kind.TIMEOUT, [seat.number])
        turns.start_turn(change, seat)
    close_if_deserted(change)


def close_if_deserted(change: Change) -> None:
    """Ends the game if no person is still playing, so that bots do not play on alone."""
    if change.table.status == Table.Status.PLAYING and _deserted(change):
        absent = [seat.number for seat in change.seats if not seat.bot]
        _advance(change, Entry(kind=Entry.Kind.CLOSE, seats=absent), referee.close(change.position, absent))


def call_off(change: Change, seat: Seat | None) -> None:
    """Ends the game with no winner. There is no `seat` if the table is being voided."""
    change.table.called_off_by = seat.number if seat else None
    entry = Entry(kind=Entry.Kind.CALL_OFF, seats=[seat.number] if seat else [])
    _advance(change, entry, referee.call_off(change.position))


def note(
    change: Change, event: TableEvent, kind: Entry.Kind = Entry.Kind.NOTE, seats: Sequence[int] = ()
) -> None:
    """Logs an event that everyone sees and that does not change the position."""
    _append(change, Entry(kind=kind, seats=list(seats)), [to_all(event)])


def _deserted(change: Change) -> bool:
    return not any(seat.has_person for seat in change.seats)


def _dice(table: Table) -> chance.SeededChance:
    return chance.SeededChance(table_key(table), table.chance_drawn)


def _move(change: Change, seat: Seat, text: str, by: Entry.By, prompt: str = "") -> None:
    table = change.table
    dice = _dice(table)
    after = referee.play(change.position, seat.number, text, dice)
    entry = Entry(
        kind=Entry.Kind.MOVE,
        seats=[seat.number],
        move=after.move,
        by=by,
        prompt=prompt or seat.prompt,
        chance=dice.lines,
    )
    aside = after.move in table.game.asides
    number = rounds.round_of(after.move)
    if not turns.spends_prompt(entry) and (status := change.position.round(number)):
        entry.prompt = seat.prompt_in(status)
    if not aside:
        if rounds.round_of(seat.hint) == number:
            seat.hint = ""
        autoplay.note_move(change, seat, after.move, by)
    same_turn = turns.goes_on_after(seat, number) or after.same_turn or aside
    _advance(change, entry, after, mover=seat, same_turn=same_turn)
    if by == Entry.By.PLAYER and not aside:
        seat.last_move_step = table.steps_shown[seat.number]


def _play_formalities(change: Change) -> None:
    while due := next(((s, m) for s in change.seats if (m := change.position.formality(s.number))), None):
        _move(change, *due, by=Entry.By.SITE)
    autoplay.open_new_turns(change)


def _advance(
    change: Change,
    entry: Entry,
    after: referee.Transition,
    said: Sequence[TableEvent] = (),
    mover: Seat | None = None,
    same_turn: bool = False,
) -> None:
    table = change.table
    change.position = after.position
    table.scores = list(after.position.scores)
    events = [*map(to_all, said), *after.events]
    if outcome := after.position.outcome:
        events.append(to_all(TableFinished.of(outcome)))
        table.status = Table.Status.FINISHED
        table.finished_at = change.now
        table.winners = list(outcome.winners)
        table.ending = outcome.code or outcome.reason
        if table.rated and entry.kind != Entry.Kind.CALL_OFF:
            table.rating_due_at = change.now
            # Queued before the mail, so that the game-over mail can usually include the new rating.
            enqueue.after_commit(RATE, [table.pk])
        for seat in change.seats:
            change.tell(seat, Notice.Kind.GAME_OVER)
    _append(change, entry, events)
    turns.follow_position(change, mover, same_turn, turns.spends_prompt(entry))


def _append(change: Change, entry: Entry, events: Sequence[Told]) -> None:
    table = change.table
    viewers = [*range(table.players), None]
    reached = [any(told.reaches(viewer) for told in events) for viewer in viewers]
    entry.table = table
    entry.number = table.log_length
    entry.created_at = change.now
    entry.events = [table_events.stored(told) for told in events]
    entry.audience = sum(shown << index for index, shown in enumerate(reached))
    table.log_length += 1
    table.chance_drawn += len(entry.chance)
    table.steps_shown = [count + shown for count, shown in zip(table.steps_shown, reached, strict=True)]
    table.fault = ""
    change.entries.append(entry)
