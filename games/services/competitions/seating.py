"""Opening a table that starts at once, for people who have already agreed to be seated."""

from collections.abc import Callable, Sequence

from django.db import transaction

from accounts.models import User
from games.domain.refusals import Forbidden, Invalid
from games.models import Notice, Seat, Table
from games.models.clubs import HostedTable
from games.models.seats import STAND_IN_LEVEL
from games.services.locked import admission, log
from games.services.locked.change import Change
from games.services.opening import plans
from games.services.opening.plans import TablePlan


class CannotSit(Forbidden):
    """Some of the people cannot be seated. The message never mentions a block."""

    def __init__(self, closed: Sequence[User]) -> None:
        super().__init__("These people cannot sit at one table.")
        # Those who are suspended or deleted. If there are none, the cause is a block or a rated table's rule.
        self.closed = list(closed)


def open_seated(
    plan: TablePlan,
    people: Sequence[User | None],
    hosting: HostedTable,
    prepare: Callable[[Table], None] | None = None,
) -> Table:
    """Starts a table with `people` in seat order, where None is a bot.

    The plan's `seats`, `seating`, `hold` and `key` are unused.
    Nobody is invited or mailed that it has started, and the limit on a person's tables does not apply. Turns
    are announced as usual. `hosting` is an unsaved row that says who organises it. `prepare` may edit the
    unsaved table, such as to give it a seed. Call this inside the transaction that records why it exists.
    """
    users = [user for user in people if user]
    if len(set(users)) < len(users):
        raise Invalid("seats", "A person can have only one seat.")
    table = plans.empty_table(plan, len(people))
    table.seating, table.expires_at, table.held = Table.Seating.LISTED, None, False
    table.entropy = [""] * table.players
    for seat, user in zip(table.all_seats, people, strict=True):
        seat.user, seat.bot, seat.status = user, "" if user else STAND_IN_LEVEL, Seat.Status.TAKEN
    if prepare:
        prepare(table)
    with transaction.atomic():
        closed = admission.lock_and_find_closed(users)
        if closed or any(admission.objection(table, user) for user in users):
            raise CannotSit(closed)
        table.save(force_insert=True)
        Seat.objects.bulk_create(table.all_seats)
        hosting.table = table
        hosting.save(force_insert=True)
        change = Change(table)
        for seat in change.seats:
            # Never mailed. Programs that follow the feed learn of a table from it.
            change.tell(seat, Notice.Kind.STARTED, mail=False)
        log.start(change)
        log.close_if_deserted(change)
        change.save(wake_bots=True)
    return table
