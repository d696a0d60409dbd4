"""The short names that the site's bots go by on pages and in mail. The API and records say "Easy bot 2"."""

import re

from accounts.names import skeleton
from games.models import Table

# One for each seat. Each has a face in `games/static/kingpost/portraits.svg`.
BY_LEVEL = {
    "random": ("Lark", "Fizz", "Jinx", "Zig"),
    "easy": ("Dot", "Pip", "Moss", "Wren"),
    "normal": ("Nell", "Bram", "Tess", "Odo"),
    "hard": ("Sage", "Rook", "Vera", "Grim"),
}


def of_bot(level: str, number: int) -> str:
    """The nickname of bot `number`, counted from 1. Empty for a level or a number that has none."""
    names = BY_LEVEL.get(level, ())
    return names[number - 1] if number <= len(names) else ""


def with_nicknames(table: Table) -> Table:
    """Makes this copy of a table call its bots by their nicknames, in everything that is worded from it."""
    people = {skeleton(seat.user.username) for seat in table.all_seats if seat.user}
    for seat in table.all_seats:
        nickname = of_bot(seat.bot, seat.bot_number or seat.number + 1)
        # No username has a space, so this sets the bot apart from a person who could pass for it.
        seat.nickname = f"{nickname} bot" if skeleton(nickname) in people else nickname
    return table


def by_nickname(text: str, table: Table) -> str:
    """What somebody wrote, with nicknames in place of any formal names of this table's bots."""
    for seat in table.all_seats:
        if seat.nickname:
            text = re.sub(rf"\b{re.escape(seat.formal_name)}\b", seat.nickname, text, flags=re.IGNORECASE)
    return text
