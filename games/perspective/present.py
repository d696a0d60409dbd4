"""How a table stands now, for one viewer: their view, choices and prompt, and what they may be shown."""

import hashlib
import json
import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils import timezone

from games.domain import missing_games
from games.domain.refusals import Forbidden
from games.models import Seat, Table
from games.models.redacted import RedactedSeat, RedactedTable, redact
from games.store import positions
from games.wording import endings, reasons
from rules_engine import chance
from rules_engine.protocol import RoundStatus
from rules_engine.referee import Position
from rules_engine.sentences import Addressed

SEAT_WORDS = re.compile(r"\bseat (\d)\b")


@dataclass(frozen=True)
class Choice:
    move: str
    label: str


class Present:
    """The half of `Perspective` that needs no history."""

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

    def _require_may_watch(self) -> None:
        if not self.may_watch:
            raise Forbidden("Others are still playing these deals, so this table cannot be watched yet.")
