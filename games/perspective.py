"""(table, viewer) -> view, moves, history and record: the only way that game data gets out."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from games.domain import missing_games, table_events
from games.domain.refusals import Forbidden, NotFound, WrongStatus
from games.models import Entry, Seat, Table
from games.models.redacted import RedactedSeat, RedactedTable, redact
from games.store import positions
from games.wording import endings, reasons
from rules_engine import chance, codec
from rules_engine.protocol import RoundStatus
from rules_engine.referee import Position
from rules_engine.rounds import moves_in, round_of, split
from rules_engine.sentences import Addressed

SEAT_WORDS = re.compile(r"\bseat (\d)\b")


@dataclass(frozen=True)
class Choice:
    move: str
    label: str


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


class Perspective:
    """A table as one account sees it, or a stranger (None). The caller has checked that they may look.

    `table` and `seat` are the stored rows, with their secrets, for calling services. Templates and
    serializers get `redacted_table` and `redacted_seat`.
    """

    def __init__(self, table: Table, user_id: int | None) -> None:
        self.table = table
        self.seat: Seat | None = table.seat_of(user_id)
        self.number = self.seat.number if self.seat else None

    @cached_property
    def redacted_table(self) -> RedactedTable:
        return redact(self.table)

    @property
    def redacted_seat(self) -> RedactedSeat | None:
        return self.redacted_table.seat_of(self.seat.user_id) if self.seat else None

    @property
    def seed_is_open(self) -> bool:
        """Whether the seed may be shown, and with it the record, every hand and the review.

        This is the only place that decides it.
        """
        return self.table.status == Table.Status.FINISHED and not self.deal_is_closed

    @cached_property
    def deal_is_closed(self) -> bool:
        """Whether this table's cards are shared with others, and may still be played there."""
        return self.table.deal is not None and not self.table.deal.is_open(timezone.now())

    @property
    def may_watch(self) -> bool:
        """While a shared deal is closed, even the cards that were played in the open are secret."""
        return self.seat is not None or not self.deal_is_closed

    @property
    def no_hints(self) -> str:
        """Why this table gives no hints, or "" if it does."""
        if self.table.deal_id:
            return "There are no hints when other tables play the same deals."
        return "There are no hints in a rated game." if self.table.rated else ""

    @property
    def seed(self) -> str | None:
        return self.table.seed if self.seed_is_open else None

    @cached_property
    def _position(self) -> Position | None:
        self._require_may_watch()
        return positions.current(self.table) if self.table.started_at else None

    @cached_property
    def view(self) -> Any:
        """The game's own view type, or None before the start."""
        return self._position and self._position.view(self.number)

    @property
    def view_at_hand(self) -> Any:
        """My view if it can be had without a replay, or else None. For lists of tables."""
        self._require_may_watch()
        if missing_games.is_missing(self.table.game):
            return None
        try:
            return positions.from_snapshot(self.table).view(self.number)
        except positions.UNREADABLE:
            return None

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        if self._position is None or self.seat is None or self.seat.left:
            return ()
        return tuple(Choice(move, self._label(move)) for move in self._position.legal_moves(self.seat.number))

    @property
    def queue_offers(self) -> tuple[Choice, ...]:
        """What I may queue now. A move that is listed twice may be queued twice."""
        foresight = self.table.game.foresight
        if not (foresight and self.seat and self.table.status == Table.Status.PLAYING) or self.seat.left:
            return ()
        return tuple(Choice(*offer) for offer in foresight.offers(self.view))

    @property
    def queue(self) -> tuple[Choice, ...]:
        """The moves that I have queued, the next one first."""
        if self.seat is None or not self.seat.queue or self.table.status != Table.Status.PLAYING:
            return ()
        labels = {offer.move: offer.label for offer in self.queue_offers}
        return tuple(Choice(move, labels.get(move) or self._label(move)) for move in self.seat.queue)

    @property
    def dropped(self) -> tuple[str, ...]:
        """The labels of queued moves that did not fit, until I next move or queue."""
        return tuple(map(self._label, self.seat.dropped)) if self.seat else ()

    @property
    def hint(self) -> Choice | None:
        return Choice(self.seat.hint, self._label(self.seat.hint)) if self.seat and self.seat.hint else None

    @property
    def hint_reason(self) -> str:
        """What the search measured about the hint, in words. Empty if it has nothing plain to show."""
        if self.seat is None or self.hint is None:
            return ""
        return reasons.reason(self.table.game, self.seat.hint_evidence, self.seat.hint, self._label)

    def _label(self, move: str) -> str:
        return self.named(self.table.game.wording.label(self.view, move))

    def why_not(self, move: str) -> str:
        """Why a move that is not among my choices is not."""
        return self.named(self.table.game.wording.why_not(self.view, move))

    def named(self, words: str) -> str:
        """A game says "seat 1" where it has no names; players read the name."""
        return SEAT_WORDS.sub(lambda m: dict(enumerate(self.table.names)).get(int(m[1]), m[0]), words)

    @property
    def description(self) -> tuple[str, ...]:
        """The position in plain words."""
        return self.describe(self.view) if self.view else ()

    def describe(self, view: Any) -> tuple[str, ...]:
        """One of my views, present or past, in plain words."""
        return self.table.game.wording.describe(view, Addressed(self.table.names, self.number))

    @property
    def ending(self) -> endings.Ending | None:
        return endings.of(self.redacted_table, self.seat.user_id if self.seat else None)

    @property
    def waiting_on(self) -> list[int]:
        return [seat.number for seat in self.table.all_seats if seat.awaited]

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat.awaits_person

    @property
    def prompt(self) -> str | None:
        return self.seat.prompt if self.seat else None

    @cached_property
    def rounds(self) -> tuple[RoundStatus, ...]:
        """How each round of a match stands. Empty in any other game."""
        return self._position.rounds if self._position else ()

    @cached_property
    def my_rounds(self) -> tuple[int, ...]:
        """The rounds of a match that await my seat."""
        if self.table.game.match is None or self._position is None or self.seat is None or self.seat.left:
            return ()
        return self._position.rounds_awaiting(self.seat.number)

    @property
    def rounds_owed(self) -> tuple[int, ...]:
        """Those of `my_rounds` that my deadline is for. The rest came later, and belong to my next turn."""
        return tuple(self.seat.rounds_owed) if self.seat else ()

    def prompt_for(self, number: int | None) -> str | None:
        """The prompt of one round of a match, which outlasts my moves in the others. None is my seat's."""
        if self.seat is None or number is None:
            return self.seat.prompt if self.seat else None
        status = self._position.round(number) if self._position else None
        return self.seat.prompt_in(status) if status else None

    @property
    def deadline(self) -> datetime | None:
        return self.seat.deadline if self.seat else None

    @property
    def autoplay_at(self) -> datetime | None:
        """When my queued or only move will be played for me."""
        return self.seat.autoplay_at if self.seat else None

    @property
    def play_only_move(self) -> bool | None:
        """My choice for this table. None follows my account."""
        return self.seat.play_only_move if self.seat else None

    @property
    def entropy(self) -> str | None:
        """What I have added to the table's chance."""
        return self.seat.entropy if self.seat else None

    @property
    def rematch_id(self) -> str | None:
        """Only for those who played."""
        return (self.table.rematch_id or None) if self.seat else None

    @property
    def invite(self) -> str | None:
        return self.table.invite if self.seat and self.seat.status == Seat.Status.TAKEN else None

    @property
    def seed_hash(self) -> str:
        return chance.seed_hash(bytes.fromhex(self.table.seed))

    @property
    def step_count(self) -> int:
        """How long my history is. Nothing that is hidden from me changes it."""
        shown: list[int] = self.table.steps_shown
        return shown[self.table.viewer_index(self.number)] if shown else 0

    @property
    def version(self) -> str:
        """Changes when anything on my page of this table does, and only then."""
        table, mine = self.table, self.seat
        seats = [(s.name, s.status, s.deadline, s.left, s.stand_in) for s in table.all_seats]
        shown: list[object] = [table.status, table.held, table.rematch_id, self.step_count, seats]
        # After a restore, the same count of steps may lead to another position.
        shown.append(table.timeline)
        shown += [table.is_paused(timezone.now()), table.pause_offer if mine else None]
        if table.deal_id:
            shown.append(self.seed_is_open)
        if mine:
            shown += [mine.prompt, mine.queue, mine.dropped, mine.play_only_move, table.chat_length]
        return hashlib.sha256(json.dumps(shown, default=str).encode()).hexdigest()[:16]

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
        entries = list(self._entries().order_by("-number")[:limit]) if self.step_count else []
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
        self._require_open_seed("Hands are opened")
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
            self._require_open_seed("Hands are opened")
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
        self._require_open_seed("A game is reviewed")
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
        self._require_open_seed("The record is given out")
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

    def _require_open_seed(self, what: str) -> None:
        if self.deal_is_closed:
            raise WrongStatus(f"{what} only once these deals are no longer in play anywhere.")
        if not self.seed_is_open:
            raise WrongStatus(f"{what} only once the game is over.")

    def _require_may_watch(self) -> None:
        if not self.may_watch:
            raise Forbidden("Others are still playing these deals, so this table cannot be watched yet.")

    def _position_after(self, step: int) -> Position:
        if not 1 <= step <= self.step_count:
            raise NotFound("The history has no such step.")
        if step == self.step_count and self._position:
            return self._position
        return positions.replayed(self.table, self._entry_numbers()[step - 1] + 1)

    def _entry_numbers(self) -> QuerySet[Entry, int]:
        return self._entries().order_by("number").values_list("number", flat=True)

    def _entries(self) -> QuerySet[Entry]:
        self._require_may_watch()
        mine = F("audience").bitand(1 << self.table.viewer_index(self.number))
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
