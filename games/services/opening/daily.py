"""Opening a person's table for a day's deals, and the bots' tables that are that day's first field."""

from datetime import date

from django.db import transaction

from accounts.models import User
from games.domain import daily
from games.domain.refusals import Forbidden
from games.models import Seat, Table
from games.models.shared_deals import SharedDeal
from games.services.locked import admission, log
from games.services.locked.change import Change
from games.services.opening import plans
from games.services.opening.plans import SeatPlan, TablePlan
from games.store import daily as days
from games.store import lookup
from rules_engine import bots, registry

NO_GUESTS = "Today's deals are for members. Sign up to play them, or play an earlier day as a guest."


def table_for(user: User, day: date) -> tuple[Table, bool]:
    """The person's table for the day, and whether it was opened just now."""
    wanted = days.deal_of(day)
    if user.is_guest and day == days.today():
        raise Forbidden(NO_GUESTS)
    with transaction.atomic():
        # The lock keeps two requests from both opening a table.
        if admission.lock_and_find_closed([user]):
            raise Forbidden("Your account is closed.")
        if mine := days.tables_of(user.pk).filter(day=day).values_list("pk", flat=True).first():
            return lookup.table(mine), False
        terms = {"seed": wanted.seed, "opens_at": wanted.opens_at, "public": wanted.public}
        deal, is_first = SharedDeal.objects.get_or_create(terms, day=day)
        table = _start(deal, user)
        for level in bots.levels(registry.find(daily.GAME)) if is_first else ():
            _start(deal, level)
    return table, True


def _start(deal: SharedDeal, player: User | str) -> Table:
    """`player` is a person, or a bot's level."""
    person = player if isinstance(player, User) else None
    plan = TablePlan(daily.GAME, (), daily.OPTIONS, clock=None, deal=deal)
    table = plans.empty_table(plan, daily.PLAYERS, person)
    table.day, table.expires_at, table.entropy = deal.day, None, [""] * daily.PLAYERS
    first, *others = table.all_seats
    first.status, first.user, first.bot = Seat.Status.TAKEN, person, "" if person else str(player)
    for seat in others:
        plans.assign(table, seat, SeatPlan(bot=daily.BOT_LEVEL))
    table.save(force_insert=True)
    Seat.objects.bulk_create(table.all_seats)
    change = Change(table)
    log.start(change)
    change.save(wake_bots=True)
    return table
