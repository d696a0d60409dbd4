"""What one viewer may see of a table's past: its history, earlier positions, open hands and record."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet

from games.domain import table_events
from games.domain.refusals import NotFound, WrongStatus
from games.models import Entry, Table
from games.perspective.present import Choice, Present
from games.store import positions, sql
from games.wording import endings
from rules_engine import codec
from rules_engine.referee import Position
from rules_engine.rounds import moves_in, round_of, split
from rules_engine.sentences import Addressed

# Why not, while the game is being played, and while its deals are being played elsewhere.
NO_HANDS = (
    "Hands are opened only once the game is over.",
    "Hands are opened only once these deals are no longer in play anywhere.",
)
NO_REVIEW = (
    "A game is reviewed only once the game is over.",
    "A game is reviewed only once these deals are no longer in play anywhere.",
)
NO_RECORD = (
    "The record is given out only once the game is over.",
    "The record is given out only once these deals are no longer in play anywhere.",
)


@dataclass(frozen=True)
class RoundChoices:
    """What one round of a match asked of me. Neither moves nor labels name the round."""

    prompt: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Event:
    type: str
    text: str
    data: dict[str, Any]
    # Told to only some of the seats.
    private: bool


@dataclass(frozen=True)
class HistoryStep:
    """One log entry as a viewer sees it. `number` counts, from 1, only the steps shown to that viewer."""

    number: int
    at: datetime
    seat: int | None
    by: str
    events: tuple[Event, ...]

    @property
    def text(self) -> str:
        return " ".join(event.text for event in self.events)


@dataclass(frozen=True)
class Decision:
    """A choice that a person made, after their step with this number, and all that they knew."""

    step: int
    view: Any
    moves: tuple[str, ...]
    played: str


class Perspective(Present):
    """A table as one account sees it, or a stranger (None). The caller has checked that they may look.

    `table` and `seat` are the stored rows, with their secrets, for calling services. Templates and
    serializers get `redacted_table` and `redacted_seat`.
    """

    def history(self, after: int = 0, limit: int = 100) -> list[HistoryStep]:
        """My steps that follow number `after`, oldest first."""
        if after >= self.step_count:
            return []
        return self._steps(self._entries().order_by("number")[after : after + limit], after + 1)

    def wordless_history(self) -> list[dict[str, Any]]:
        """My steps as they are stored, with my own moves. It needs no game, so it outlasts a package."""
        return [
            {
                "at": entry.created_at,
                "my_move": entry.move if entry.seats == [self.number] and entry.move else None,
                "events": [{"type": e["type"], "data": e["data"]} for e in self._reaching_me(entry)],
            }
            for entry in self._entries().order_by("number")
        ]

    def latest(self, limit: int) -> list[HistoryStep]:
        """My last steps, oldest first."""
        entries = sql.latest_entries(self.table, self._audience_bit(), limit) if self.step_count else []
        return self._steps(reversed(entries), self.step_count - len(entries) + 1)

    @property
    def steps_since_my_move(self) -> int:
        """How many steps to show someone who returns: their last move and all that followed it."""
        return self.step_count - max(self.seat.last_move_step - 1, 0) if self.seat else 0

    def past_view(self, step: int) -> Any:
        """My view as it was after my step with this number."""
        return self._position_after(step).view(self.number)

    def past_views(self, after: int, limit: int) -> list[Any]:
        """My view after each of my steps that follow number `after`."""
        if after >= self.step_count:
            return []
        numbers = list(self._entry_numbers()[after : after + limit])
        replay = positions.after_each_entry(self.table, numbers[-1] + 1)
        return [replay[number].view(self.number) for number in numbers]

    def open_views(self, step: int) -> tuple[Any, ...]:
        """Every seat's view after my step with this number, once the game is over."""
        self._require_open_seed(NO_HANDS)
        position = self._position_after(step)
        return tuple(position.view(seat) for seat in range(self.table.players))

    def round_choices(self, step: int) -> dict[int, RoundChoices]:
        """By number, the rounds of a match that awaited me after my step with this number."""
        match, position = self.table.game.match, self._position_after(step)
        if match is None or self.seat is None:
            return {}
        views, legal = match.views(position.view(self.number)), position.legal_moves(self.seat.number)
        label, found = match.round_game.wording.label, {}
        for status in position.rounds:
            if moves := [split(move)[1] for move in moves_in(status.number, legal)]:
                choices = tuple(
                    Choice(move, self.named(label(views[status.number - 1], move))) for move in moves
                )
                found[status.number] = RoundChoices(self.seat.prompt_in(status), choices)
        return found

    def open_round(self, number: int) -> list[tuple[Any, ...]]:
        """Every seat's view of one round of a match, at the deal and after each move in it.

        Once a day has closed its seed is public, so this covers its unfinished tables too.
        """
        if self.deal_is_closed or not self.table.day:
            self._require_open_seed(NO_HANDS)
        match = self.table.game.match
        assert match
        by_progress = {
            p.round(number): p for p in positions.after_each_entry(self.table, self.table.log_length)
        }
        return [
            tuple(match.views(position.view(seat))[number - 1] for seat in range(self.table.players))
            for position in by_progress.values()
        ]

    def decisions(self) -> list[Decision]:
        """My own moves that had an alternative, once the game is over."""
        self._require_open_seed(NO_REVIEW)
        replay = positions.after_each_entry(self.table, self.table.log_length)
        found = []
        for step, entry in enumerate(self._entries().defer("events").order_by("number")):
            if self.seat and entry.seats == [self.number] and entry.public_by == Entry.By.PLAYER:
                before = replay[entry.number - 1]
                legal = moves_in(round_of(entry.move), before.legal_moves(self.seat.number))
                moves = tuple(m for m in legal if m not in before.game.asides)
                if entry.move in moves and len(moves) > 1:
                    found.append(Decision(step, before.view(self.number), moves, entry.move))
        return found

    def record(self) -> dict[str, Any]:
        self._require_open_seed(NO_RECORD)
        table = self.table
        record = positions.bare_record(table, table.entries.defer("events").order_by("number"))
        log = record.pop("log")
        return record | {
            "table": table.id,
            "names": table.names,
            "started_at": table.started_at and positions.instant(table.started_at),
            "finished_at": table.finished_at and positions.instant(table.finished_at),
            "seed_hash": self.seed_hash,
            "seed": self.seed,
            "entropy": table.entropy,
            "seating": self._seating(),
            "log": log,
        }

    def _seating(self) -> list[int] | None:
        """For each place as the table was listed, the seat that chance gave it."""
        if self.table.seating != Table.Seating.RANDOM:
            return None
        return [seat.number for seat in sorted(self.table.all_seats, key=lambda seat: seat.place)]

    def _require_open_seed(self, refusals: tuple[str, str]) -> None:
        not_over, still_in_play = refusals
        if self.deal_is_closed:
            raise WrongStatus(still_in_play)
        if not self.seed_is_open:
            raise WrongStatus(not_over)

    def _position_after(self, step: int) -> Position:
        if not 1 <= step <= self.step_count:
            raise NotFound("The history has no such step.")
        if step == self.step_count and self._position:
            return self._position
        return positions.replayed(self.table, self._entry_numbers()[step - 1] + 1)

    def _entry_numbers(self) -> QuerySet[Entry, int]:
        return self._entries().order_by("number").values_list("number", flat=True)

    def _audience_bit(self) -> int:
        self._require_may_watch()
        return 1 << self.table.viewer_index(self.number)

    def _entries(self) -> QuerySet[Entry]:
        mine = F("audience").bitand(self._audience_bit())
        # The bound keeps out a move that has landed since the table was read.
        entries = Entry.objects.filter(table=self.table, number__lt=self.table.log_length)
        return entries.alias(mine=mine).filter(mine__gt=0).defer("chance")

    def _steps(self, entries: Iterable[Entry], first: int) -> list[HistoryStep]:
        names = Addressed(self.table.names, self.number)
        return [self._step(entry, number, names) for number, entry in enumerate(entries, first)]

    def _event(self, stored: dict[str, Any], names: Addressed) -> Event:
        table = self.table
        if stored["type"] == "table_finished":
            data = codec.encode(table_events.shown(table.game, table.winners, table.ending))
            return Event(stored["type"], endings.Ending(table, self.seat).in_history, data, private=False)
        text = table_events.narrated(table.game, stored, names)
        return Event(stored["type"], text, stored["data"], private=stored["audience"] is not None)

    def _reaching_me(self, entry: Entry) -> list[dict[str, Any]]:
        return [e for e in entry.events if e["audience"] is None or self.number in e["audience"]]

    def _step(self, entry: Entry, number: int, names: Addressed) -> HistoryStep:
        events = tuple(self._event(event, names) for event in self._reaching_me(entry))
        mover = entry.seats[0] if entry.kind == Entry.Kind.MOVE else None
        return HistoryStep(
            number, entry.created_at, mover, entry.by if mover == self.number else entry.public_by, events
        )
