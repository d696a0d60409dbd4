"""Recognises the site's own mail in a reply, however it is quoted and in whatever language."""

import re
from email.utils import parseaddr

from django.conf import settings

from games.notices import wording
from games.notices.email.envelope import SIGN_OFF
from rules_engine import registry

# Phrases near the top of our mails, besides the sentences in `wording`.
OPENINGS = (
    "No move was made.",
    "Your move was made:",
    "Your moves were made:",
    "Your time runs out on",
    "Your choices:",
)
# A shorter piece of a sentence might be a player's own.
SHORTEST_PIECE = 16
PIECES = (
    *OPENINGS,
    # The HTML mail opens with the table's title.
    *(f"{game.title} with " for game in registry.games()),
    *(
        piece.strip()[:30]
        for sentence in wording.SENTENCES.values()
        for piece in re.split(r"{\w+}", sentence)
        if len(piece.strip()) >= SHORTEST_PIECE
    ),
)
DATE = re.compile(r"[0-9]{4}|[0-9][:.][0-9]{2}")


def is_our_text(line: str) -> bool:
    return any(piece in line for piece in PIECES)


def is_sign_off(previous: str, line: str) -> bool:
    """Whether this line ends our mail. The sign-off may be wrapped over two lines."""
    return bool(line) and f"{previous} {line}".strip("*_ ").endswith(SIGN_OFF)


def names_sender(line: str) -> bool:
    """Whether the line is like "On Monday, Kingpost wrote:" or "From: Kingpost", and not a greeting."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL.lower())
    line = line.lower()
    if address in line:
        return True
    if not name or name not in line:
        return False
    return bool(DATE.search(line) or re.search(rf"[@:]|{re.escape(name)}\W*[<\[]", line))
