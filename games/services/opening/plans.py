"""What someone asks for when they open a table, and the checks on it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts import zones
from accounts.models import User
from games.domain.clock import DEFAULT_CLOCK, LONGEST_SECONDS, Clock
from games.domain.refusals import Invalid
from games.models import Seat, Table
from games.models.shared_deals import SharedDeal
from games.models.tables import WAITS_FOR as WAITS_FOR
from games.services.locked import admission, shared_deals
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
    clock: Clock | None = DEFAULT_CLOCK
    on_timeout: str = Table.OnTimeout.BOT
    visibility: str = Table.Visibility.PRIVATE
    seating: str = Table.Seating.RANDOM
    rated: bool = False
    # The game does not start until the creator says so. They can then add entropy after seeing the seed's
    # hash.
    hold: bool = False
    # An idempotency key: a second plan with the same key returns the first one's table.
    key: str = ""
    # Cards that other tables get too. The table is then private, and seated as listed.
    deal: SharedDeal | None = None


def planned_table(creator: User, plan: TablePlan) -> Table:
    """The unsaved table with its seats, or `Invalid` with the field at fault."""
    table = empty_table(plan, len(plan.seats), creator)
    for seat, wanted in zip(table.all_seats, plan.seats, strict=True):
        assign(table, seat, wanted)
    if table.seat_of(creator.pk) is None:
        raise Invalid("seats", f"One of the seats must be yours, {creator.username}.")
    return table


def empty_table(plan: TablePlan, players: int, creator: User | None = None) -> Table:
    """As `planned_table`, with nobody in the seats yet."""
    try:
        game = registry.find(plan.game)
        options = referee.settle_options(game, players, plan.options)
    except SetupError as error:
        raise Invalid("seats" if error.field == "players" else error.field, str(error)) from None
    if plan.clock:
        _check_clock(plan.clock)
    if plan.rated:
        _check_rated(game, creator)
    now = timezone.now()
    table = Table(
        creator=creator,
        opening_key=hashlib.sha256(plan.key.encode(errors="replace")).hexdigest() if plan.key else "",
        created_at=now,
        expires_at=now + WAITS_FOR,
        held=plan.hold,
        rated=plan.rated,
        slug=game.slug,
        rules=game.rules,
        players=players,
        options=options,
        clock=plan.clock.stored() if plan.clock else None,
        on_timeout=plan.on_timeout,
        visibility=plan.visibility,
        seating=plan.seating,
        scores=[0] * players,
    )
    if plan.deal:
        shared_deals.attach(table, plan.deal)
    table.all_seats = [Seat(table=table, number=number, place=number) for number in range(players)]
    return table


def assign(table: Table, seat: Seat, wanted: SeatPlan) -> None:
    """Gives a seat to a bot, invites a person to it, or opens it. It saves nothing."""
    admission.vacate(seat)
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
    if user != table.creator and table.creator and table.creator.is_guest:
        raise Invalid("seats", "Sign up to invite people by name.")
    if objection := admission.objection(table, user, table.creator):
        raise Invalid("seats", objection)
    return user


def _check_bot(game: AnyGame, level: str) -> None:
    try:
        bots.strategy(game, level)
    except SetupError as error:
        raise Invalid("seats", str(error)) from None


def _check_rated(game: AnyGame, creator: User | None) -> None:
    if not game.skill:
        raise Invalid("rated", f"{game.title} is pure chance, so it is never rated.")
    if creator and creator.is_guest:
        raise Invalid("rated", "Guests cannot play rated games.")


def _check_clock(clock: Clock) -> None:
    bank = {"bank": clock.bank, "increment": clock.increment, "cap": clock.cap}
    given = [seconds is not None for seconds in (clock.per_move, *bank.values())]
    if given not in ([True, False, False, False], [False, True, True, True]):
        raise Invalid("clock", "A clock has either per_move, or all of bank, increment and cap.")
    least = max(settings.KINGPOST_MIN_CLOCK, 1)
    for name, seconds in {"per_move": clock.per_move, **bank}.items():
        if seconds is not None and not least <= seconds <= LONGEST_SECONDS:
            raise Invalid("clock", f"The clock's {name} may be from {least} seconds to 365 days.")
    if (clock.cap or 0) < max(clock.bank or 0, clock.increment or 0):
        raise Invalid("clock", "The cap may not be less than the bank or the increment.")
    if clock.weekend_zone is not None:
        try:
            zones.validate_zone(clock.weekend_zone)
        except ValidationError:
            raise Invalid("clock", f"There is no time zone {quoted(clock.weekend_zone)}.") from None
