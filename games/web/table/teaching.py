"""What a table's page explains: the phase, the options in force, and a game that is new to the player."""

from django.http import HttpRequest

from games.models import Seat
from games.perspective import Perspective
from games.round_perspective import RoundPerspective
from games.web.table import seats
from rules_engine.protocol import Option

# The games whose cards were dismissed in this browser, with dots between them. intro.js writes it.
INTRODUCED = "introduced"


def phase_line(seen: Perspective) -> str:
    game = seen.game if isinstance(seen, RoundPerspective) else seen.table.game
    brief = None if seen.ending else game.wording.brief(seen.view)
    return brief.line if brief else ""


def options_in_force(seen: Perspective) -> list[Option]:
    """Those that differ from the usual game, which is the one that the basics describe."""
    chosen = seen.table.options
    return [each for each in seen.table.game.options if chosen.get(each.name, each.default) != each.default]


def intro_cookie(request: HttpRequest, seen: Perspective) -> str:
    """The cookie that dismissing this game's cards sets, or "" if the cards are not to be shown."""
    slug, dismissed = seen.table.slug, request.COOKIES.get(INTRODUCED, "").split(".")
    if seen.seat is None or seen.seat.last_move_step or not seats.is_playing(seen) or slug in dismissed:
        return ""
    if Seat.objects.filter(user=seen.seat.user_id, table__slug=slug, last_move_step__gt=0).exists():
        return ""
    return f"{INTRODUCED}={'.'.join(filter(None, [*dismissed, slug]))}"
