"""Numbers a turn mail's choices, and finds the one that a reply means. When in doubt, it finds none."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import digits

from games.perspective import Choice
from rules_engine import referee
from rules_engine.errors import MalformedMoveError
from rules_engine.protocol import AnyGame

MOST_LISTED = 150
# A greeting is a few words that end in a comma, in any language, or one of the commonest greeting words.
GREETING = re.compile(
    r"(hi|hello|hey|dear|good (morning|afternoon|evening)|hallo|hej|hei|hola|ciao|bonjour|salut)\b"
    r"[^\d,?]{0,20}[,.!]?|[^\d,?]{1,30}[,\u3001\u060c]",
    re.IGNORECASE,
)
# The most lines that a mail program makes of one line from the list of choices.
MOST_WRAPPED = 3
NUMBERED = re.compile(r"(?:#|no\.? ?|number |option |choice )?([0-9]{1,4})(?:[.):]? (.+))?")
COURTESY = re.compile(r"^please,? |,? (please|thanks|thank you)$")
WRAPPING = " .,!;*_\"'`()[]\u2018\u2019\u201c\u201d"


@dataclass(frozen=True)
class Meaning:
    choice: Choice | None = None
    by_number: bool = False
    # When `choice` is None, either `doubt` says why, or `illegal` is a move that the rules do not allow now.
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


def with_names(choices: Sequence[Choice], game: AnyGame, names: Sequence[str]) -> dict[str, str]:
    """The moves that are aimed at a seat, each with the player's name in place of the seat's number."""
    aims = {choice.move: game.wording.target(choice.move) for choice in choices}
    return {
        move: f"{move.rpartition(' ')[0]} {names[seat]}" for move, seat in aims.items() if seat is not None
    }


def meaning(
    lines: Sequence[str], choices: Sequence[Choice], game: AnyGame, written: Mapping[str, str] | None = None
) -> Meaning:
    """The move is the first line that the player wrote, after any greeting, unless a later line differs.

    `written` maps a move to the way that the mail showed it, where the two differ (see `with_names`).
    """
    written = written or {}
    lines = _unwrapped(lines, choices, written)
    meanings = [meaning_of_line(line, choices, game, written) for line in lines]
    if lines and GREETING.fullmatch(lines[0]) and not (meanings[0].choice or meanings[0].illegal):
        lines, meanings = lines[1:], meanings[1:]
    if not lines:
        return Meaning(doubt="Your reply had no move in it. Write the move on the first line.")
    first = meanings[0]
    if first.choice is None:
        return first
    for line, other in zip(lines[1:], meanings[1:], strict=True):
        if other.choice not in (None, first.choice):
            return Meaning(doubt="Your reply named more than one move. Send one at a time.")
        if other.choice is None and mentioned(line, choices, game, written) - {first.choice}:
            return Meaning(
                doubt=f"The line \u201c{line[:80]}\u201d may name another move. Send your move without it."
            )
    return first


def _unwrapped(lines: Sequence[str], choices: Sequence[Choice], written: Mapping[str, str]) -> list[str]:
    """Rejoin a line that was copied from the list of choices, and that the mail program then wrapped."""
    listed = {form for choice in choices for form in _as_listed(choice, written)}
    whole, rest = [], list(lines)
    while rest:
        joined = ((count, _bare(" ".join(rest[:count]))) for count in range(MOST_WRAPPED, 1, -1))
        count = next((count for count, text in joined if re.sub(r"^[0-9]+\. ", "", text) in listed), 1)
        whole.append(" ".join(rest[:count]))
        del rest[:count]
    return whole


def mentioned(line: str, choices: Sequence[Choice], game: AnyGame, written: Mapping[str, str]) -> set[Choice]:
    """The choices that a later line mentions: a whole move anywhere in it, or any name for one at its end."""
    words = [word.strip(f"{WRAPPING}?") for word in line.lower().split()]
    found = {choice for choice in choices if f" {choice.move.lower()} " in f" {' '.join(words)} "}
    for start in range(max(len(words) - 4, 0), len(words)):
        # Do not read the end of a telephone number or a date as a move.
        if not re.search(r"[0-9]", "".join(words[:start])):
            ending = meaning_of_line(" ".join(words[start:]), choices, game, written)
            found |= {ending.choice} if ending.choice else set()
    return found


def meaning_of_line(
    line: str, choices: Sequence[Choice], game: AnyGame, written: Mapping[str, str]
) -> Meaning:
    words = plain(line)
    if choice := _named(words, choices, game, written):
        return Meaning(choice)
    if number := NUMBERED.fullmatch(words):
        choice = numbered(choices).get(int(number[1]))
        if choice is None and not number[2]:
            return Meaning(doubt=f"There is no choice number {number[1]}.")
        # A line copied from the list counts only if its words agree with its number.
        if choice and (not number[2] or _named(number[2], choices, game, written) == choice):
            return Meaning(choice, by_number=True)
    spelt = _spelt(words, game)
    if aimed := [text for move, text in written.items() if f"{spelt} ".startswith(move.rstrip(digits))]:
        return Meaning(doubt=f"Say whom it is for: {' or '.join(aimed)}.")
    if spelt.partition(" ")[0] in _verbs(choices):
        return Meaning(illegal=spelt)
    return Meaning(doubt=f"Your reply began \u201c{line[:80]}\u201d, which is not one of your choices.")


def _named(words: str, choices: Sequence[Choice], game: AnyGame, written: Mapping[str, str]) -> Choice | None:
    """The one choice that the words name, by its move, its label, or its move without the verb."""
    spelt = _spelt(words, game)
    fitting = [choice for choice in choices if choice.move == spelt] or [
        choice
        for choice in choices
        if words in _as_listed(choice, written) or words in _with_name(choice, written)
    ]
    if not fitting and words and not words.isdigit():
        completions = {_spelt(f"{verb} {words}", game) for verb in _verbs(choices)}
        fitting = [choice for choice in choices if choice.move in completions]
    return fitting[0] if len(fitting) == 1 else None


def _as_listed(choice: Choice, written: Mapping[str, str]) -> set[str]:
    moves = (choice.move, written.get(choice.move, choice.move))
    return {_bare(choice.label), *(_bare(f"{choice.label} [{move}]") for move in moves)}


def _with_name(choice: Choice, written: Mapping[str, str]) -> set[str]:
    """The move with its target's name, such as "play 7c east", both with and without the verb."""
    text = _bare(written.get(choice.move, ""))
    return {text, text.partition(" ")[2]} if text else set()


def plain(line: str) -> str:
    """The line in lower case, without "please" or the marks around it."""
    return COURTESY.sub("", _bare(line)).strip(WRAPPING)


def _bare(text: str) -> str:
    return text.lower().strip(WRAPPING)


def _verbs(choices: Sequence[Choice]) -> set[str]:
    return {choice.move.partition(" ")[0] for choice in choices}


def _spelt(words: str, game: AnyGame) -> str:
    try:
        return referee.spell(game, words)
    except MalformedMoveError:
        return ""
