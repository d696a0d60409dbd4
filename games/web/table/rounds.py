"""Which round of a match a page shows, and the strip of all its rounds.

`?round=N` shows that round, because the viewer asked for it. `?after=N` says that the page was showing it,
and leads on to the next round that needs the viewer, unless that one still does.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from games.domain.refusals import NotFound
from games.perspective import HistoryStep, Perspective
from games.round_perspective import RoundPerspective, needing_me, round_of_step
from games.web.table import board_context
from games.web.table.board_context import Frame
from rules_engine import rounds as spelling
from rules_engine.phrases import listing
from rules_engine.protocol import RoundStatus
from rules_engine.sentences import Addressed, say, say_of_group

# How far back to look for a move, past timeouts and other notes.
NOTES_IN_A_ROW = 8


@dataclass(frozen=True)
class Tab:
    number: int
    view: Any
    # "mine", "automatic", "theirs", "won", "lost" or "done".
    kind: str
    # Whose turn it is, or its gold: in the few letters that a phone has room for, and as a sentence.
    short: str
    words: str


@dataclass(frozen=True)
class Side:
    name: str
    short: str
    score: int


@dataclass(frozen=True)
class Strip:
    number: int
    tabs: list[Tab]
    sides: list[Side]
    # The template that draws what is special about a round, such as its royals.
    mark: tuple[str, ...]
    # What the next request must say to show this round again.
    query: str
    # The next other round that needs me, and how many do in all.
    following: int | None
    left: int
    awaits_me: bool

    @property
    def after(self) -> str:
        """What a move must say, to lead on to the next round."""
        return f"after={self.number}"

    @property
    def current(self) -> Tab:
        return self.tabs[self.number - 1]


def number_in(text: str | None) -> int | None:
    if text and not re.fullmatch(r"[0-9]{1,9}", text):
        raise NotFound("This table has no such round.")
    return int(text) if text else None


def on_show(request: HttpRequest, seen: Perspective) -> Perspective:
    """The perspective that the page draws: the table's own, or that of one round of a match."""
    if seen.table.game.match is None:
        return seen
    asked = number_in(request.GET.get("round"))
    if asked is not None:
        return RoundPerspective(seen, asked)
    last, mine = shown_before(request, seen), needing_me(seen)
    if last in mine:
        return RoundPerspective(seen, last)
    return RoundPerspective(seen, _following(seen, mine, last or 0) or last or _resting(seen))


def at_step(request: HttpRequest, seen: Perspective, step: int) -> RoundPerspective:
    """The round to show of the past: the one asked for, or that of the last move up to this step."""
    asked = number_in(request.GET.get("round"))
    if asked is None:
        first = max(step - NOTES_IN_A_ROW, 0)
        asked = next(filter(None, map(round_of_step, reversed(seen.history(first, step - first)))), 1)
    return RoundPerspective(seen, asked)


def acted_in(request: HttpRequest) -> int | None:
    """The round that a form was sent from, if its table is a match."""
    return number_in(request.GET.get("round") or request.GET.get("after"))


def in_full(request: HttpRequest, move: str) -> str:
    """A move from a round's board, with the round that the board leaves out."""
    return move if spelling.round_of(move.lower()) else spelling.joined(acted_in(request), move)


def address(request: HttpRequest, seen: Perspective) -> str:
    """The table's page, for coming back to from a form without JavaScript."""
    number, key = acted_in(request), "round" if request.GET.get("round") else "after"
    return seen.table.get_absolute_url() + (f"?{key}={number}" if number else "")


def shown_before(request: HttpRequest, seen: Perspective) -> int | None:
    last = number_in(request.GET.get("after"))
    return last if last and last <= len(seen.rounds) else None


def _following(seen: Perspective, mine: Sequence[int], last: int) -> int | None:
    """The next of my rounds, going round the strip. Those that my deadline is for come first."""
    others = (number for number in mine if number != last)
    return min(others, key=lambda n: (n not in seen.rounds_owed, n < last, n), default=None)


def _resting(seen: Perspective) -> int:
    """With no round to move in: the one that was last played in."""
    return next(filter(None, map(round_of_step, seen.latest(1))), None) or next(
        (status.number for status in seen.rounds if not status.finished), 1
    )


def strip(request: HttpRequest, seen: Perspective) -> Strip | None:
    if not isinstance(seen, RoundPerspective):
        return None
    table, mine = seen.table, needing_me(seen.whole)
    assert table.game.match
    views, letters = table.game.match.views(seen.whole.view), initials(table.names)
    sides = sorted(table.game.sides(table.players), key=lambda side: seen.number not in side)
    return Strip(
        number=seen.round,
        tabs=[
            _tab(seen, status, view, mine, letters) for status, view in zip(seen.rounds, views, strict=True)
        ],
        sides=[_side(seen, side, letters) for side in sides],
        mark=(f"boards/{table.slug}/mark.html", "table/rounds.html#no_mark"),
        query=f"{'round' if request.GET.get('round') else 'after'}={seen.round}",
        following=_following(seen, mine, seen.round),
        left=len(mine),
        awaits_me=seen.my_turn and seen.round in seen.my_rounds,
    )


def _side(seen: Perspective, side: Sequence[int], letters: Sequence[str]) -> Side:
    others = [seen.table.names[seat] for seat in side if seat != seen.number]
    name, score = listing(["You", *others] if seen.number in side else others), seen.table.scores[side[0]]
    if seen.number in side:
        return Side(name, "Us" if others else "You", score)
    if seen.number is not None and others[1:]:
        return Side(name, "Them", score)
    return Side(name, "+".join(letters[seat] for seat in side), score)


def _tab(
    seen: Perspective, status: RoundStatus, view: Any, mine: Sequence[int], letters: Sequence[str]
) -> Tab:
    names, number = Addressed(seen.table.names, seen.number), status.number
    if status.finished:
        earners, score = [seat for seat, won in enumerate(status.scores) if won], max(status.scores)
        you, with_you = "You earned {score} {unit}.", "You and {names} earned {score} {unit}."
        others = "{names} earned {score} {unit}."
        words = say_of_group(
            names, earners, you, with_you, others, score=score, unit=seen.table.game.score_unit
        )
        if seen.number is None:
            return Tab(number, view, "done", f"{letters[earners[0]]}+{score}", words)
        if seen.number in earners:
            return Tab(number, view, "won", f"+{score}", words)
        return Tab(number, view, "lost", f"\N{MINUS SIGN}{score}", words)
    if not seen.table.all_seats[status.turn or 0].awaited:
        return Tab(number, view, "done", "", "It was never finished.")
    assert status.turn is not None
    if number in mine:
        return Tab(number, view, "mine", "You", "Your turn.")
    if status.turn == seen.number:
        return Tab(number, view, "automatic", "You", "Your move will be played for you.")
    return Tab(
        number, view, "theirs", letters[status.turn], say(names, status.turn, "", "Waiting for {name}.")
    )


def initials(names: Sequence[str]) -> list[str]:
    """One or two characters for each name, different for each."""
    firsts = [name[0].upper() for name in names]
    for second in (1, -1):
        found = [
            first + (name[-1] if name[-1].isdigit() else name[second % len(name)]) * (firsts.count(first) > 1)
            for first, name in zip(firsts, names, strict=True)
        ]
        if len(set(found)) == len(found):
            return found
    return [f"{first}{seat + 1}" for seat, first in enumerate(firsts)]


def frames(request: HttpRequest, seen: RoundPerspective, fresh: Sequence[HistoryStep]) -> list[Frame]:
    """What to show on the way to this board: its own new moves, or how the round before it now looks."""
    last = shown_before(request, seen) or seen.round
    steps = [step for step in fresh if round_of_step(step) == last]
    ending = _ending_behind_me(
        seen, [step for step in fresh if round_of_step(step) not in (last, seen.round)]
    )
    if last == seen.round:
        return ending + board_context.frames(seen, steps)
    return ending + [_as_it_stands(seen, last, step) for step in steps[-1:]]


def _ending_behind_me(seen: RoundPerspective, steps: Sequence[HistoryStep]) -> list[Frame]:
    """The summary of the round that I last moved in, if these steps ended it after the page had led on."""
    latest = {round_of_step(step): step for step in steps}
    ended = [status.number for status in seen.rounds if status.finished and status.number in latest]
    if not (ended and seen.seat and seen.seat.last_move_step):
        return []
    mine = [round_of_step(step) for step in seen.whole.history(seen.seat.last_move_step - 1, 1)]
    return [_as_it_stands(seen, number, latest[number]) for number in ended if number in mine]


def _as_it_stands(seen: RoundPerspective, number: int, step: HistoryStep) -> Frame:
    board = board_context.past(RoundPerspective(seen.whole, number), seen.step_count, open_hands=False)
    return Frame(step.text, board, step.number)


@dataclass(frozen=True)
class RoundNews:
    heading: str
    # From my last move in this round, and all before that.
    news: list[HistoryStep]
    earlier: list[HistoryStep]
    # My last move, rounds that have ended since, and whatever has happened to the table itself.
    elsewhere: list[HistoryStep]


def news(seen: Perspective, since_my_move: Sequence[HistoryStep]) -> RoundNews | None:
    if not isinstance(seen, RoundPerspective):
        return None
    steps = seen.steps
    own = [place for place, step in enumerate(steps) if step.by == "player" and step.seat == seen.number]
    split = own[-1] if own else 0
    heading = "Round {number}, since your last move in it" if own else "Round {number} so far"
    last_steps = {round_of_step(step): step for step in since_my_move}
    ends = [last_steps.get(status.number) for status in seen.rounds if status.finished]
    my_last = seen.seat.last_move_step if seen.seat else 0
    elsewhere = [
        step
        for step in since_my_move
        if step.number > 1
        and round_of_step(step) != seen.round
        and (step.seat is None or step.number == my_last or step in ends or step.seat == seen.number)
    ]
    return RoundNews(heading.format(number=seen.round), steps[split:], steps[:split], elsewhere)
