"""Scenes for opening a table and playing at one."""

from datetime import timedelta

from django.utils import timezone

from games.models import Notice, Seat, Table
from games.services.playing import clocks
from tests.cast import make_user, play_on, seen_by
from tests.games.api.scenes import Call, scene


def reach_turn_of(world, person):
    play_on(world.table, until=lambda table: table.seat_of(person.pk).awaited)


@scene("open_table")
def seats_for_the_owner(world):
    make_user("friend")
    return Call(body={"game": "suit-game", "seats": [{"user": "owner"}, {"user": "friend"}]})


@scene("make_move")
def the_owner_is_awaited(world):
    reach_turn_of(world, world.owner)
    seen = seen_by(world.table, world.owner)
    return Call(body={"move": seen.choices[0].move, "prompt": seen.prompt})


@scene("give_time", "poke")
def the_opponent_is_awaited(world):
    reach_turn_of(world, world.opponent)


@scene("hand_to_bot")
def the_opponent_was_warned_long_ago(world):
    Table.objects.filter(pk=world.table.pk).update(clock=None)
    reach_turn_of(world, world.opponent)
    long_ago = timezone.now() - timedelta(days=40)
    Seat.objects.filter(table=world.table, user=world.opponent).update(
        turn_started_at=long_ago, deadline=None, allowance=None
    )
    clocks.check_clock(world.table.id)
    Notice.objects.filter(user=world.opponent).update(mail=Notice.Mail.SENT, mailed_at=long_ago)
