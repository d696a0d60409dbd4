"""What someone asks for when they open a table, and the checks on it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.clock import LONGEST_SECONDS, Clock
from games.models import Seat, Table
from games.refusals import Invalid
from rules_engine import bots, referee, registry
from rules_engine.errors import SetupError
from rules_engine.phrases import quoted
from rules_engine.protocol import AnyGame


@dataclass(frozen=True)
class SeatPlan:
    """A person by name, a bot by level, or with neither an open seat."""

    user: str = ""
    bot: str = ""


@dataclass(frozen=True)
class TablePlan:
    game: str
    seats: Sequence[SeatPlan]
    options: Mapping[str, object] = field(default_factory=dict)
    clock: Clock | None = field(default_factory=Clock)
    on_timeout: str = Table.OnTimeout.BOT
    visibility: str = Table.Visibility.PRIVATE
    seating: str = Table.Seating.RANDOM
    # Plans with one key open one table, so that a request is safe to repeat.
    key: str = ""


def planned_table(creator: User, plan: TablePlan) -> Table:
    """The unsaved table with its seats, or `Invalid` with the field at fault."""
    try:
        game = registry.find(plan.game)
        options = referee.settle_options(game, len(plan.seats), plan.options)
    except SetupError as error:
        raise Invalid("seats" if error.field == "players" else error.field, str(error)) from None
    if plan.clock:
        _check_clock(plan.clock)
    table = Table(
        creator=creator,
        opening_key=hashlib.sha256(plan.key.encode(errors="replace")).hexdigest() if plan.key else "",
        created_at=timezone.now(),
        slug=game.slug,
        rules=game.rules,
        players=len(plan.seats),
        options=options,
        clock=asdict(plan.clock) if plan.clock else None,
        on_timeout=plan.on_timeout,
        visibility=plan.visibility,
        seating=plan.seating,
        scores=[0] * len(plan.seats),
    )
    table.all_seats = [Seat(table=table, number=number) for number in range(table.players)]
    for seat, wanted in zip(table.all_seats, plan.seats, strict=True):
        assign(table, seat, wanted)
    if table.seat_of(creator.pk) is None:
        raise Invalid("seats", f"One of the seats must be yours, {creator.username}.")
    return table


def assign(table: Table, seat: Seat, wanted: SeatPlan) -> None:
    """Gives a seat to a bot, invites a person to it, or opens it."""
    seat.user, seat.bot, seat.status = None, "", Seat.Status.OPEN
    if wanted.bot:
        _check_bot(table.game, wanted.bot)
        seat.bot, seat.status = wanted.bot, Seat.Status.TAKEN
    elif wanted.user:
        seat.user = _invitee(table, wanted.user)
        seat.status = Seat.Status.TAKEN if seat.user_id == table.creator_id else Seat.Status.INVITED


def _invitee(table: Table, name: str) -> User:
    user = User.objects.named(name)
    if user is None:
        raise Invalid("seats", f"Nobody here is called {quoted(name)}.")
    if table.seat_of(user.pk):
        raise Invalid("seats", f"{user.username} can have only one seat.")
    return user


def _check_bot(game: AnyGame, level: str) -> None:
    try:
        bots.strategy(game, level)
    except SetupError as error:
        raise Invalid("seats", str(error)) from None


def _check_clock(clock: Clock) -> None:
    if not settings.KINGPOST_MIN_CLOCK <= clock.per_move <= LONGEST_SECONDS:
        raise Invalid("clock", f"A move may have from {settings.KINGPOST_MIN_CLOCK} seconds to 365 days.")
