"""How a move in a match names its round.

>>> split("round 3 play red-king")
(3, 'play red-king')
>>> split("pass")
(None, 'pass')
>>> joined(12, "pass")
'round 12 pass'
"""

import re
from collections.abc import Iterable

from rules_engine.protocol import Moves

# People also write "round3", and copy the colon from "Round 3: Pass".
_ROUND = re.compile(r"round ?([0-9]{1,9})(?:[:,.] ?| |$)(.*)")


def joined(number: int | None, move: str) -> str:
    return move if number is None else f"round {number} {move}".rstrip()


def split(move: str) -> tuple[int | None, str]:
    """A move's round, if it names one, and the rest of it. The text is in lower case with single spaces."""
    found = _ROUND.fullmatch(move)
    return (int(found[1]), found[2]) if found else (None, move)


def round_of(move: str) -> int | None:
    return split(move)[0]


def moves_in(number: int | None, moves: Iterable[str]) -> Moves:
    """The moves that are in this round. Outside a match, every move is in the round None."""
    return tuple(move for move in moves if round_of(move) == number)
