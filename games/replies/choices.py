"""Numbers a turn mail's choices, and finds the one that a reply means. When in doubt, it finds none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.perspective import Choice
from rules_engine import referee
from rules_engine.errors import MalformedMoveError
from rules_engine.protocol import AnyGame

MOST_LISTED = 150
GREETING = re.compile(
    r"(hi|hello|hey|dear|good (morning|afternoon|evening))\b[\w ]{0,20}[,.!]?", re.IGNORECASE
)
NUMBERED = re.compile(r"(?:#|no\.? ?|number |option |choice )?([0-9]{1,4})(?:[.):]? (.+))?")
COURTESY = re.compile(r"^please,? |,? (please|thanks|thank you)$")
WRAPPING = " .,!;*_\"'`()[]\u2018\u2019\u201c\u201d"


@dataclass(frozen=True)
class Meaning:
    choice: Choice | None = None
    by_number: bool = False
    # Why there is no choice, unless it is that `illegal` is not a legal move.
    doubt: str = ""
    illegal: str = ""


def numbered(choices: Sequence[Choice]) -> dict[int, Choice]:
    """A move such as "play 7" keeps its own number where it can, so that a reply of "7" means one thing."""
    listed, number = {}, 0
    for choice in choices[:MOST_LISTED]:
        own = re.fullmatch(r"\S+ ([0-9]{1,2})", choice.move)
        number = max(number + 1, int(own[1]) if own else 0)
        listed[number] = choice
    return listed


def meaning(lines: Sequence[str], choices: Sequence[Choice], game: AnyGame) -> Meaning:
    """The move is the first line that the player wrote, after any greeting."""
    if lines and GREETING.fullmatch(lines[0]):
        lines = lines[1:]
    if not lines:
        return Meaning(doubt="Your reply had no move in it. Write the move on the first line.")
    first, *others = (_meaning_of_line(line, choices, game) for line in lines)
    if first.choice and any(other.choice not in (None, first.choice) for other in others):
        return Meaning(doubt="Your reply named more than one move. Send one at a time.")
    return first


def _meaning_of_line(line: str, choices: Sequence[Choice], game: AnyGame) -> Meaning:
    words = COURTESY.sub("", _bare(line)).strip(WRAPPING)
    if choice := _named(words, choices, game):
        return Meaning(choice)
    if number := NUMBERED.fullmatch(words):
        choice = numbered(choices).get(int(number[1]))
        if choice is None and not number[2]:
            return Meaning(doubt=f"There is no choice number {number[1]}.")
        # A line copied from the list counts only if its words agree with its number.
        if choice and (not number[2] or _named(number[2], choices, game) == choice):
            return Meaning(choice, by_number=True)
    spelt = _spelt(words, game)
    if spelt.partition(" ")[0] in _verbs(choices):
        return Meaning(illegal=spelt)
    return Meaning(doubt=f"Your reply began \u201c{line[:80]}\u201d, which is not one of your choices.")


def _named(words: str, choices: Sequence[Choice], game: AnyGame) -> Choice | None:
    """By its move, its label, or its move without the verb, so long as just one fits."""
    spelt = _spelt(words, game)
    fitting = [choice for choice in choices if choice.move == spelt] or [
        choice
        for choice in choices
        if words in (_bare(choice.label), _bare(f"{choice.label} [{choice.move}]"))
    ]
    if not fitting and words and not words.isdigit():
        completions = {_spelt(f"{verb} {words}", game) for verb in _verbs(choices)}
        fitting = [choice for choice in choices if choice.move in completions]
    return fitting[0] if len(fitting) == 1 else None


def _bare(text: str) -> str:
    return text.lower().strip(WRAPPING)


def _verbs(choices: Sequence[Choice]) -> set[str]:
    return {choice.move.partition(" ")[0] for choice in choices}


def _spelt(words: str, game: AnyGame) -> str:
    try:
        return referee.spell(game, words)
    except MalformedMoveError:
        return ""
