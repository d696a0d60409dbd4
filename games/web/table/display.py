"""What the page of a started table shows, whole or as the part that changes."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models.redacted import AnyTable, RedactedSeat, redact
from games.perspective import Choice, HistoryStep, Perspective
from games.round_perspective import RoundPerspective
from games.services.opening import rematches
from games.services.playing import calling_off, talk
from games.web.common import terms
from games.web.table import ahead, board_context, chat, disputes, rounds, seats, teaching
from games.wording import turns
from games.wording.endings import Ending

EARLIER_STEPS = 12
MOST_STEPS = 60
ANNOUNCED_STEPS = 8
# Marks a response as a board. swap.js ignores any response without it.
BOARD_HEADER = "Kingpost-Board"


@dataclass(frozen=True)
class Recent:
    """The latest steps of the history.

    `news` starts at the viewer's last move, not after it, because that move may have ended a trick.
    """

    heading: str
    news: list[HistoryStep]
    earlier: list[HistoryStep]
    left_out: int
    moved_at: datetime | None

    @property
    def restores(self) -> list[HistoryStep]:
        return [step for step in self.news if step.events and step.events[0].type == "table_restored"]


@dataclass(frozen=True)
class Rematch:
    # None until somebody asks for one.
    table: AnyTable | None
    # False while it waits for me to accept.
    settled: bool
    refusal: str = ""
    # A seat is kept for me, so I can decline it.
    invited: bool = False


@dataclass(frozen=True)
class Seen:
    """What templates get of a `Perspective`, which itself holds the stored rows."""

    seat: RedactedSeat | None
    # The rest are copied from the perspective by name.
    my_turn: bool
    prompt: str | None
    choices: tuple[Choice, ...]
    hint: Choice | None
    hint_reason: str
    dropped: tuple[str, ...]
    deadline: datetime | None
    autoplay_at: datetime | None
    ending: Ending | None
    seed_hash: str
    seed_is_open: bool
    deal_is_closed: bool
    no_hints: str
    step_count: int
    version: str


def whole_page(request: HttpRequest, seen: Perspective, status: int = 200, **typed: str) -> HttpResponse:
    """The full page. `typed` holds the text of a refused chat or note form, and why it was refused."""
    context = _context(request, rounds.on_show(request, seen)) | {
        "limits": chat.LIMITS,
        "options": teaching.options_in_force(seen),
        "intro_cookie": teaching.intro_cookie(request, seen),
    }
    if seen.seat and seen.seat.user:
        context["note"] = talk.note(seen.table, seen.seat.user)
    return render(request, "table/page.html", context | typed, status=status)


def fragment(request: HttpRequest, seen: Perspective, refusal: str = "") -> HttpResponse:
    """The part of the page that changes, with what has happened since the step that the browser has."""
    seen = rounds.on_show(request, seen)
    context = _context(request, seen)
    had = request.GET.get("step", "")
    steps = (context["recent"].earlier + context["recent"].news)[-ANNOUNCED_STEPS:]
    numbers = [str(step.number) for step in steps]
    fresh = steps[numbers.index(had) + 1 :] if had in numbers else steps
    frames = _frames(request, seen, fresh) if request.headers.get("Kingpost-Follow") else []
    response = render(
        request, "table/changes.html", context | {"refusal": refusal, "fresh": fresh, "frames": frames}
    )
    response[BOARD_HEADER] = "1"
    return response


def _frames(request: HttpRequest, seen: Perspective, fresh: list[HistoryStep]) -> list[board_context.Frame]:
    if isinstance(seen, RoundPerspective):
        return rounds.frames(request, seen, fresh)
    return board_context.frames(seen, fresh)


def _context(request: HttpRequest, seen: Perspective) -> dict[str, Any]:
    table, over, playing = seen.table, board_context.is_over(seen), seats.is_playing(seen)
    recent, standing = _recent(seen), disputes.standing(seen, request.user.pk)
    strip = rounds.strip(request, seen)
    return {
        # Templates would get a lazy proxy, which is slow each time that it is read.
        "user": get_user(request),
        "table": seen.redacted_table,
        "seen": _seen(seen),
        "me": seen.number,
        "over": over,
        "playing": playing,
        "status": seen.ending.headline if seen.ending else turns.status(seen.table, seen.seat, seen.my_turn),
        "may_call_off": seen.seat is not None and calling_off.may_call_off(seen.seat),
        "terms": tuple(terms.all_terms(table, standing.hosting)),
        "seed": seen.seed,
        "recent": recent,
        "strip": strip,
        "after_move": strip.after if strip else "",
        "round_news": rounds.news(seen, recent.news),
        "drawing": board_context.present(seen),
        "standing": standing,
        "seats": seats.lines(seen),
        "others": seats.reportable(seen),
        "penalty": seats.penalty(seen),
        "ahead": ahead.of(seen) if playing else None,
        "chat": chat.latest(seen),
        "phase_line": teaching.phase_line(seen),
        "rematch": _rematch(seen) if over else None,
    }


def _seen(seen: Perspective) -> Seen:
    return Seen(seen.redacted_seat, *[getattr(seen, field.name) for field in fields(Seen)[1:]])


def _rematch(seen: Perspective) -> Rematch | None:
    if seen.seat is None or seen.seat.user is None:
        return None
    offer = rematches.offer(seen.table, seen.seat.user)
    invited = offer.table is not None and offer.table.seat_of(seen.seat.user_id) is not None
    return Rematch(redact(offer.table) if offer.table else None, offer.accepted, offer.refusal, invited)


def _recent(seen: Perspective) -> Recent:
    my_last = seen.seat.last_move_step if seen.seat else 0
    wanted = seen.steps_since_my_move if seen.seat else EARLIER_STEPS
    count = min(wanted, MOST_STEPS)
    steps = seen.latest(count + EARLIER_STEPS if count == wanted else count)
    split = max(len(steps) - count, 0)
    return Recent(
        heading="Since your last move" if my_last else "The game so far" if seen.seat else "Latest moves",
        news=steps[split:],
        earlier=steps[:split],
        left_out=wanted - count,
        moved_at=next((step.at for step in steps if step.number == my_last), None),
    )
