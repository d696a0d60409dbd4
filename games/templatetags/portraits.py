"""Faces and emblems, for templates."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from accounts.models import User
from games.web.common import portraits
from games.web.table.seats import SeatLine

register = template.Library()
register.filter("seat_portrait", portraits.of_seat)
register.filter("bot_portrait", portraits.of_bot)


@register.filter
def portrait(user: User) -> SafeString:
    return portraits.of_person(user.username, user.emblem)


@register.filter
def winners(lines: Iterable[SeatLine]) -> list[SeatLine]:
    return [line for line in lines if line.won]
