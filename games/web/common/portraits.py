"""The small picture beside a name: a bot's face, or a person's emblem."""

from functools import lru_cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models.redacted import AnySeat
from games.wording import nicknames

SPRITE = "kingpost/portraits.svg"


def of_seat(seat: AnySeat) -> SafeString:
    if seat.bot:
        return of_bot(seat.bot, seat.bot_number or seat.number + 1)
    return of_person(seat.user.username, seat.user.emblem) if seat.user else _drawn("plain", "")


def of_bot(level: str, number: int = 2) -> SafeString:
    """Without a number, the face that stands for the whole level: the bot in a table's second seat."""
    return _drawn(nicknames.of_bot(level, number).lower() or "plain", "")


def of_person(name: str, emblem: str) -> SafeString:
    """Someone who has chosen no emblem bears their initial."""
    return _drawn(emblem, "") if emblem else _drawn("plain", name[:1].upper())


@lru_cache(maxsize=256)
def _drawn(drawing: str, initial: str) -> SafeString:
    # The stylesheet draws the initial, so that it is not copied or searched as part of the name.
    return format_html(
        '<span class="portrait" data-initial="{}" aria-hidden="true"><svg><use href="{}#{}"/></svg></span>',
        initial,
        static(SPRITE),
        drawing,
    )
