"""What the page of a started table shows: status, seats, board and recent history."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Seat, Table
from games.perspective import Perspective, Step
from games.web import boards
from rules_engine.phrases import listing

EARLIER_STEPS = 12
MOST_STEPS = 60
ANNOUNCED_STEPS = 8
# table.js swaps in only answers that carry this.
BOARD_HEADER = "Kingpost-Board"


@dataclass(frozen=True)
class SeatLine:
    number: int
    name: str
    awaited: bool
    mark: str
    score: int
    won: bool


@dataclass(frozen=True)
class Recent:
    """The end of the history. `news` begins with the viewer's last move, which may have ended a trick."""

    heading: str
    news: list[Step]
    earlier: list[Step]
    left_out: int


def whole_page(request: HttpRequest, seen: Perspective) -> HttpResponse:
    return render(request, "table/page.html", _context(seen))


def fragment(request: HttpRequest, seen: Perspective, refusal: str = "") -> HttpResponse:
    """The part of the page that changes, with what has happened since the step that the browser has."""
    context = _context(seen)
    had = request.GET.get("step", "")
    steps = (context["recent"].earlier + context["recent"].news)[-ANNOUNCED_STEPS:]
    numbers = [str(step.number) for step in steps]
    fresh = steps[numbers.index(had) + 1 :] if had in numbers else steps
    response = render(request, "table/play.html", context | {"refusal": refusal, "fresh": fresh})
    response[BOARD_HEADER] = "1"
    return response


def is_playing(seen: Perspective) -> bool:
    return seen.table.status == Table.Status.PLAYING and seen.seat is not None and not seen.seat.left


def _context(seen: Perspective) -> dict[str, Any]:
    table = seen.table
    design = boards.design(table.slug)
    scene = _scene(seen)
    return {
        "table": table,
        "seen": seen,
        "over": scene.over,
        "playing": is_playing(seen),
        "status": _result(seen) if scene.over else _status(seen),
        "options": _options(table),
        "recent": _recent(seen),
        "design": design,
        "view": scene.view,
        "seats": [_seat_line(table, seat) for seat in table.all_seats],
        "me": scene.me,
        "board": design.present(scene),
    }


def _scene(seen: Perspective) -> boards.Scene:
    over = seen.table.status == Table.Status.FINISHED
    return boards.Scene(
        view=seen.view,
        me=seen.number,
        names=seen.table.names,
        labels={choice.move: choice.label for choice in seen.choices},
        why_not=seen.why_not,
        waiting_on=seen.waiting_on,
        over=over,
        open_views=seen.open_views(seen.step_count) if over else (),
    )


def _status(seen: Perspective) -> str:
    if seen.my_turn:
        return "Your turn"
    awaited = (seat for seat in seen.table.all_seats if seat.awaited)
    return f"Waiting for {listing('your stand-in' if s is seen.seat else s.name for s in awaited)}"


def _result(seen: Perspective) -> str:
    table = seen.table
    others = [table.names[seat] for seat in table.winners if seat != seen.number]
    winners = ["You", *others] if seen.number in table.winners else others
    return f"{listing(winners) or 'Nobody'} won"


def _seat_line(table: Table, seat: Seat) -> SeatLine:
    mark = seat.left or ("stand-in" if seat.stand_in else "bot" if seat.bot else "")
    score = table.scores[seat.number]
    return SeatLine(seat.number, seat.name, seat.awaited, mark, score, seat.number in table.winners)


def _options(table: Table) -> list[tuple[str, str]]:
    """The title and explanation of each option that is in play."""
    chosen = ((option, table.options.get(option.name, option.default)) for option in table.game.options)
    return [
        (option.title if value is True else f"{option.title}: {value}", option.help)
        for option, value in chosen
        if value
    ]


def _recent(seen: Perspective) -> Recent:
    has_moved = seen.seat is not None and seen.seat.last_move_step > 0
    wanted = seen.steps_since_my_move if seen.seat else EARLIER_STEPS
    count = min(wanted, MOST_STEPS)
    steps = seen.latest(count + EARLIER_STEPS if count == wanted else count)
    split = max(len(steps) - count, 0)
    heading = "Since your last move" if has_moved else "The game so far" if seen.seat else "Latest moves"
    return Recent(heading, news=steps[split:], earlier=steps[:split], left_out=wanted - count)
