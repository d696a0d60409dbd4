"""Codes for the choices in a match's mail, such as 3b, and the moves that a reply means, one for each round.

A round is played only if every line about it names the same move. The other rounds do not depend on it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from string import ascii_lowercase

from games.notices.email import choices
from games.perspective import Choice
from rules_engine.protocol import AnyGame

LETTERS = (*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2)))
STARTS_WITH_ROUND = re.compile(r"(?:[-*\u2022] ?)?(?:round ?|r|#)?([0-9]{1,2})(?![0-9])[ .:,)=\u2013-]*(.*)")
LETTERED = re.compile(r"([a-z]{1,2})(?:[.):]? (.+))?")
# Several moves on one line: "3b 5a", or "3 pass, 5 crown red".
BETWEEN_MOVES = re.compile(
    r"[,;] ?(?:and )?(?=(?:round ?)?[0-9]{1,2}\b|[0-9]{1,2}[a-z])"
    r"|(?<=[0-9][a-z]) (?:and )?(?=[0-9]{1,2}[a-z]\b)"
)
NAMES_A_ROUND = re.compile(r"\bround ?([0-9]{1,2})\b|\b([0-9]{1,2})[a-z]\b")
NO_MOVE = "Your reply had no move in it. Write one move a line, each with its round."


@dataclass
class Reading:
    """What a reply says. Its moves and choices are those of one round, without the round's number."""

    moves: dict[int, Choice] = field(default_factory=dict)
    # By round, a move that the rules did not allow there.
    illegal: dict[int, str] = field(default_factory=dict)
    # Rounds that the reply names, but the mail did not list.
    unlisted: list[int] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def coded(number: int, offered: Sequence[Choice]) -> dict[str, Choice]:
    return {f"{number}{letters}": choice for letters, choice in zip(LETTERS, offered, strict=False)}


def read(lines: Sequence[str], offered: Mapping[int, Sequence[Choice]], game: AnyGame) -> Reading:
    """`offered` has the choices of each round that the mail listed, and `game` is the game of one round."""
    reading = Reading()
    meant: dict[int, list[choices.Meaning]] = {}
    for number, meaning in _meanings(lines, offered, game):
        if number is None:
            reading.doubts.append(meaning.doubt)
        else:
            meant.setdefault(number, []).append(meaning)
    for number, (first, *rest) in meant.items():
        if number not in offered:
            reading.unlisted.append(number)
        elif any(other.choice != first.choice for other in rest):
            reading.doubts.append(
                f"Your reply said more than one thing about round {number}. Send one move for it."
            )
        elif first.choice:
            reading.moves[number] = first.choice
        elif first.illegal:
            reading.illegal[number] = first.illegal
        else:
            reading.doubts.append(first.doubt)
    if not meant and not reading.doubts:
        reading.doubts.append(NO_MOVE)
    return reading


def _meanings(
    lines: Sequence[str], offered: Mapping[int, Sequence[Choice]], game: AnyGame
) -> Iterator[tuple[int | None, choices.Meaning]]:
    """Each line's round and meaning. A greeting, or any other line that names no move, gives nothing."""
    only = next(iter(offered)) if len(offered) == 1 else None
    latest = None
    for line in (piece for whole in lines for piece in BETWEEN_MOVES.split(choices.plain(whole))):
        unclear = choices.Meaning(doubt=f"\u201c{line[:80]}\u201d is not one of your choices.")
        if start := STARTS_WITH_ROUND.fullmatch(line):
            latest = int(start[1])
            yield latest, _in_round(start[2], latest, offered.get(latest, ()), game) or unclear
        elif only and (meaning := _in_round(line, only, offered[only], game)):
            latest = only
            yield only, meaning
        elif named := [int(whole or code) for whole, code in NAMES_A_ROUND.findall(line)]:
            yield from ((number, unclear) for number in named if number in offered)
        elif any(_in_round(line, number, listed, game) for number, listed in offered.items()):
            # It may correct the line above, so that round is not played either.
            doubt = f"\u201c{line[:80]}\u201d does not say which round it is for."
            yield latest, choices.Meaning(doubt=doubt)
        elif latest and choices.mentioned(line, offered.get(latest, ()), game, {}):
            yield latest, unclear


def _in_round(words: str, number: int, offered: Sequence[Choice], game: AnyGame) -> choices.Meaning | None:
    """The choice, or the illegal move, that the words name."""
    if lettered := LETTERED.fullmatch(words):
        choice = coded(number, offered).get(f"{number}{lettered[1]}")
        # A line copied from the list counts only if its words agree with its letter.
        if choice and (not lettered[2] or _in_words(lettered[2], offered, game).choice == choice):
            return choices.Meaning(choice)
    meaning = _in_words(words, offered, game)
    return meaning if meaning.choice or meaning.illegal else None


def _in_words(words: str, offered: Sequence[Choice], game: AnyGame) -> choices.Meaning:
    meaning = choices.meaning_of_line(words, offered, game, {})
    # The mail numbers rounds and not choices, so a second number could mean anything.
    return choices.Meaning() if meaning.by_number else meaning
