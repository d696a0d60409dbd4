"""Recognises the site's own mail in a reply, however it is quoted and in whatever language."""

import re
from email.utils import parseaddr

from django.conf import settings

from games.notices import wording
from games.notices.email.envelope import SIGN_OFF
from rules_engine import registry

# What the letters say near their top, beside the sentences of `wording`.
OPENINGS = ("No move was made.", "Your move was made:", "Your time runs out on", "Your choices:")
# A shorter piece of a sentence might be a player's own.
SHORTEST_PIECE = 16
PIECES = (
    *OPENINGS,
    # The HTML letter opens with the table's title.
    *(f"{game.title} with " for game in registry.games()),
    *(
        piece.strip()[:30]
        for sentence in wording.SENTENCES.values()
        for piece in re.split(r"{\w+}", sentence)
        if len(piece.strip()) >= SHORTEST_PIECE
    ),
)
DATE = re.compile(r"[0-9]{4}|[0-9][:.][0-9]{2}")


def is_in_letter(line: str) -> bool:
    return any(piece in line for piece in PIECES)


def ends_letter(previous: str, line: str) -> bool:
    """The sign-off may have been wrapped."""
    return bool(line) and f"{previous} {line}".strip("*_ ").endswith(SIGN_OFF)


def names_sender(line: str) -> bool:
    """As "On Monday, Kingpost wrote:" and "From: Kingpost" do in every language, and a greeting does not."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL.lower())
    line = line.lower()
    if address in line:
        return True
    if not name or name not in line:
        return False
    return bool(DATE.search(line) or re.search(rf"[@:]|{re.escape(name)}\W*[<\[]", line))
