"""The short names that the site's bots go by on pages and in mail. The API and records say "Easy bot 2"."""

from collections.abc import Iterable

from accounts.names import skeleton

# One for each seat. Each has a face in `games/static/kingpost/portraits.svg`.
BY_LEVEL = {
    "easy": ("Dot", "Pip", "Moss", "Wren"),
    "normal": ("Nell", "Bram", "Tess", "Odo"),
    "hard": ("Sage", "Rook", "Vera", "Grim"),
}


def of_bot(level: str, number: int) -> str:
    """The nickname of bot `number`, counted from 1. Empty for a level or a number that has none."""
    names = BY_LEVEL.get(level, ())
    return names[number - 1] if number <= len(names) else ""


def among(nickname: str, usernames: Iterable[str]) -> str:
    """The nickname, set apart from any person at the table who could pass for it. No username has a space."""
    return f"{nickname} bot" if skeleton(nickname) in map(skeleton, usernames) else nickname
