"""A perspective on a match, narrowed to one round, so that the round's own game can draw and word it.

It shows nothing that the whole `Perspective` would not.
"""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from games.domain import table_events
from games.domain.refusals import NotFound
from games.models import Entry
from games.perspective import Choice, Event, HistoryStep, Perspective
from games.store import requested
from rules_engine import codec, rounds
from rules_engine.protocol import RoundStatus
from rules_engine.sentences import Addressed


def round_of_step(step: HistoryStep) -> int | None:
    """The round in which this step is a move."""
    return step.events[0].data.get("round") if step.seat is not None else None


def needing_me(seen: Perspective) -> list[int]:
    """The rounds that await my own choice, and not a stand-in's or a queued move."""
    seat = seen.seat
    if seat is None or not seen.my_turn or seen._position is None:
        return []
    automatic = requested.by_round(seen._position, seat)
    return [number for number in seen.my_rounds if number not in automatic]


class RoundPerspective(Perspective):
    """Views, moves and the prompt are the round's, and moves leave out "round N". The rest is the table's."""

    def __init__(self, whole: Perspective, number: int) -> None:
        super().__init__(whole.table, whole.seat.user_id if whole.seat else None)
        match = whole.table.game.match
        if match is None or not 1 <= number <= len(whole.rounds):
            raise NotFound("This table has no such round.")
        self.whole, self.round, self._match = whole, number, match
        self.game = match.round_game
        self._position, self.rounds = whole._position, whole.rounds

    @property
    def status(self) -> RoundStatus:
        return self.rounds[self.round - 1]

    def _narrowed(self, view: Any) -> Any:
        return self._match.views(view)[self.round - 1]

    @cached_property
    def view(self) -> Any:
        return self._narrowed(self.whole.view)

    def _label(self, move: str) -> str:
        # A hint's evidence is stored with whole moves.
        return self.game.wording.label(self.view, rounds.split(move)[1])

    def why_not(self, move: str) -> str:
        return self.game.wording.why_not(self.view, move)

    def describe(self, view: Any) -> tuple[str, ...]:
        return self.game.wording.describe(view, Addressed(self.table.names, self.number))

    def _within(self, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
        split = ((choice, *rounds.split(choice.move)) for choice in choices)
        return tuple(
            replace(choice, move=move, label=self._label(move))
            for choice, number, move in split
            if number == self.round
        )

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        return self._within(self.whole.choices)

    @property
    def queue_offers(self) -> tuple[Choice, ...]:
        return self._within(self.whole.queue_offers)

    @property
    def queue(self) -> tuple[Choice, ...]:
        return self._within(self.whole.queue)

    @property
    def dropped(self) -> tuple[str, ...]:
        moves = rounds.moves_in(self.round, self.seat.dropped) if self.seat else ()
        return tuple(self._label(rounds.split(move)[1]) for move in moves)

    @property
    def hint(self) -> Choice | None:
        hint = self.whole.hint
        return next(iter(self._within((hint,))), None) if hint else None

    @property
    def prompt(self) -> str | None:
        return self.prompt_for(self.round)

    @property
    def waiting_on(self) -> list[int]:
        return [seat for seat in self.whole.waiting_on if seat == self.status.turn]

    def past_view(self, step: int) -> Any:
        return self._narrowed(self.whole.past_view(step))

    def past_views(self, after: int, limit: int) -> list[Any]:
        """My view after each of this round's steps that follow number `after`."""
        numbers = [step.number for step in self.steps if step.number > after][:limit]
        views = self.whole.past_views(after, numbers[-1] - after) if numbers else []
        return [self._narrowed(views[number - after - 1]) for number in numbers]

    def open_views(self, step: int) -> tuple[Any, ...]:
        return tuple(map(self._narrowed, self.whole.open_views(step)))

    def history(self, after: int = 0, limit: int = 100) -> list[HistoryStep]:
        return self.whole.history(after, limit)

    def latest(self, limit: int) -> list[HistoryStep]:
        return self.whole.latest(limit)

    @cached_property
    def steps(self) -> list[HistoryStep]:
        """The deal, and then each move of this round, with their numbers in the whole history."""
        names = Addressed(self.table.names, self.number)
        # A match has no secret moves, so every entry is a step of every viewer's history.
        steps = (self._step(entry, entry.number + 1, names) for entry in self._round_entries())
        return [
            replace(step, events=tuple(e for e in step.events if e.data.get("round") == self.round))
            for step in steps
        ]

    def _round_entries(self) -> QuerySet[Entry]:
        here = Q(kind=Entry.Kind.START) | Q(move__startswith=f"{rounds.joined(self.round, '')} ")
        return self._entries().filter(here).order_by("number")

    def _event(self, stored: dict[str, Any], names: Addressed) -> Event:
        if stored["data"].get("round") != self.round:
            return Event(stored["type"], "", stored["data"], private=False)
        happened = codec.decode(table_events.event_types(self.table.game)[stored["type"]], stored["data"])
        text = self.game.wording.narrate(happened, names)
        return Event(stored["type"], text, stored["data"], private=stored["audience"] is not None)
