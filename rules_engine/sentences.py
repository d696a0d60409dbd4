"""Whole sentences for their reader, who is "you" and never their own name.

Give the sentence once for each person that it can be in, and the reader's is chosen:

>>> names = Addressed(["north", "east"], reader=0)
>>> say(names, 0, "You played {card}.", "{name} played {card}.", card="the Ace")
'You played the Ace.'
>>> say(names, 1, "You played {card}.", "{name} played {card}.", card="the Ace")
'east played the Ace.'

The sentences are `str.format` templates, not f-strings, so that a translator sees each one whole.
"""

from collections.abc import Iterable, Sequence
from typing import Self

from rules_engine.phrases import listing
from rules_engine.protocol import Names


class Addressed(tuple[str, ...]):
    """The players' names in seat order, and the seat that will read the words. None is a spectator."""

    reader: int | None

    def __new__(cls, names: Iterable[str], reader: int | None = None) -> Self:
        self = super().__new__(cls, names)
        self.reader = reader
        return self


def reader_of(names: Names) -> int | None:
    """The seat that is reading. A plain list of names is read by a spectator."""
    return names.reader if isinstance(names, Addressed) else None


def say(names: Names, seat: int, you: str, other: str, /, **values: object) -> str:
    """A sentence about one seat, whose name is `{name}`."""
    return (you if seat == reader_of(names) else other).format(name=names[seat], **values)


def say_of_pair(
    names: Names, seat: int, target: int, you: str, to_you: str, other: str, /, **values: object
) -> str:
    """A sentence about what one seat, `{name}`, did to another, `{target}`."""
    reader = reader_of(names)
    sentence = you if reader == seat else to_you if reader == target else other
    return sentence.format(name=names[seat], target=names[target], **values)


def say_of_group(
    names: Names, seats: Sequence[int], you: str, with_you: str, others: str, /, **values: object
) -> str:
    """A sentence about the reader alone, the reader and others, or only others. `{names}` are the others."""
    reader = reader_of(names)
    rest = [names[seat] for seat in seats if seat != reader]
    sentence = others if reader not in seats else with_you if rest else you
    return sentence.format(names=listing(rest), **values)
