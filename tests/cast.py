"""People and tables for tests, made through the real services."""

from random import Random
from unittest import mock

from allauth.account.models import EmailAddress
from celery import current_app

from accounts.models import User
from games.models import Table
from games.perspective import Perspective
from games.services.opening import lobby
from games.services.opening.plans import SeatPlan, TablePlan
from games.services.playing import bots, play
from games.store import lookup
from games.tasks import sweep
from games.work import enqueue


def make_user(name, verified=True):
    user = User.objects.create_user(name, f"{name}@example.org")
    EmailAddress.objects.create(user=user, email=user.email, verified=verified, primary=True)
    return user


def seat_plan(holder):
    """A user, a bot's level, or None for an open seat."""
    return SeatPlan(user=holder.username) if isinstance(holder, User) else SeatPlan(bot=holder or "")


def open_table(game, *holders, **plan):
    """The first person opens a table, seated as listed. Nobody has accepted yet."""
    creator = next(holder for holder in holders if isinstance(holder, User))
    plan.setdefault("seating", "listed")
    return lobby.open_table(creator, TablePlan(game, [seat_plan(holder) for holder in holders], **plan))


def start_table(game, *holders, seed=1, **plan):
    """A running table whose shuffles and rolls follow from `seed`."""
    with mock.patch("secrets.token_hex", return_value=f"{seed:064x}"):
        table = open_table(game, *holders, **plan)
    for holder in holders:
        if isinstance(holder, User):
            table = lobby.join(table.id, holder)
    return table


def seen_by(table, user):
    """The table as it is now."""
    return Perspective(lookup.table(table.id), user and user.pk)


def move(table, user, text=None):
    """Makes this move, or the first legal one."""
    seen = seen_by(table, user)
    return play.make_move(table.id, user, text or seen.choices[0].move, seen.prompt)


def play_on(table, until=lambda table: False, seed=1):
    """People move at random and bots as they like, until the end or `until(table)`."""
    rng = Random(seed)
    table = lookup.table(table.id)
    while table.status == Table.Status.PLAYING and not until(table):
        seat = next((seat for seat in table.all_seats if seat.awaits_person), None)
        if seat is None:
            bots.play_bots(table.id)
            table = lookup.table(table.id)
        else:
            seen = Perspective(table, seat.user_id)
            table = play.make_move(table.id, seat.user, rng.choice(seen.choices).move, seen.prompt)
    return table


def work():
    """What beat and the workers would do now, in this process: sweeps, until nothing more is due."""
    queue = []
    with mock.patch.object(enqueue, "send", lambda task, *args, at=None: queue.append((task, args))):
        done, before = set(), None
        # Something that is sent on every sweep, such as the bots' ping, is no sign of more to do.
        while done != before:
            before, done = done, set()
            sweep.sweep.run()
            while queue:
                task, args = queue.pop(0)
                done.add(repr((task, args)))
                current_app.tasks[task].run(*args)
