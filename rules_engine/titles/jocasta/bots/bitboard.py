"""Bitboards for searching Jocasta.

A mask holds six copies of the board, called planes, one for each die roll. One AND tests all six rolls.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from rules_engine.titles.jocasta.board import SQUARES, Movement, open_lines
from rules_engine.titles.jocasta.view import View

INDEX = {square: index for index, square in enumerate(SQUARES)}
DIE = range(1, 7)
# Each plane has one spare bit at its top. Adding FULL to a mask carries into the spare bit of every plane
# that is not empty, which shows the rolls that have a move.
PLANE = len(SQUARES) + 1
SHIFT = {die: (die - 1) * PLANE for die in DIE}
ONE_PLANE = (1 << len(SQUARES)) - 1
FULL = sum(ONE_PLANE << shift for shift in SHIFT.values())
SPARE = sum(ONE_PLANE + 1 << shift for shift in SHIFT.values())
# For each square, a mask with that square set in all six planes.
COLUMN = tuple(sum(1 << index + shift for shift in SHIFT.values()) for index in INDEX.values())

Route = tuple[int, int]


class Side(NamedTuple):
    # Keyed by square: each piece's number, and the squares where it could land if its own side were not
    # there.
    numbers: dict[int, int]
    reaches: dict[int, int]
    # The union of `reaches`, the squares that the side occupies, and those squares by piece number, highest
    # first.
    reach: int
    occupied: int
    by_number: dict[int, int]
    score: int


class Node(NamedTuple):
    """A position before the roll."""

    mover: Side
    waiter: Side
    quiet_turns: int
    exact: bool


@cache
def _rays(origin: int, number: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    """For each direction and each square along it: the square's `COLUMN`, and its bits for the rolls that
    reach it.
    """
    return tuple(
        tuple(
            (COLUMN[INDEX[square]], sum(1 << INDEX[square] + SHIFT[d] for d in DIE if d * number >= far))
            for far, square in enumerate(line[: DIE[-1] * number], 1)
        )
        for line in open_lines(list(SQUARES)[origin])
    )


@cache
def _jumps(origin: int, number: int) -> int:
    lines = open_lines(list(SQUARES)[origin])
    return sum(
        1 << INDEX[line[die * number - 1]] + SHIFT[die]
        for line in lines
        for die in DIE
        if die * number <= len(line)
    )


def _slides(origin: int, number: int, occupied: int) -> int:
    reach = 0
    for ray in _rays(origin, number):
        for column, rolls in ray:
            reach |= rolls
            if column & occupied:
                break
    return reach


def node_of(view: View, mover: int) -> Node:
    exact = view.movement is Movement.EXACT
    everyone = sum(COLUMN[INDEX[piece.square]] for piece in view.pieces)

    def side(seat: int) -> Side:
        numbers = {INDEX[piece.square]: piece.number for piece in view.pieces if piece.seat == seat}
        reaches = {at: _jumps(at, n) if exact else _slides(at, n, everyone) for at, n in numbers.items()}
        by_number = {n: sum(COLUMN[at] for at in numbers if numbers[at] == n) for n in (6, 4, 3, 1)}
        reach = reduce(or_, reaches.values(), 0)
        return Side(numbers, reaches, reach, sum(by_number.values()), by_number, view.scores[seat])

    return Node(side(mover), side(1 - mover), view.quiet_turns, exact)


def routes(side: Side, die: int, onto: int, starting: int = FULL) -> Iterator[Route]:
    """The side's moves with this roll, from any square in `starting` to any square in `onto`."""
    shift = SHIFT[die]
    onto &= ONE_PLANE << shift
    if not side.reach & onto:
        return
    for origin, reach in side.reaches.items():
        if reach & onto and COLUMN[origin] & starting:
            landings = (reach & onto) >> shift
            while landings:
                destination = landings.bit_length() - 1
                landings ^= 1 << destination
                yield origin, destination


def passed(node: Node) -> Node:
    return Node(node.waiter, node.mover, node.quiet_turns + 1, node.exact)


def moved(node: Node, origin: int, destination: int) -> Node:
    mover, waiter, quiet_turns, exact = node
    both = COLUMN[origin] | COLUMN[destination]
    numbers, reaches, by_number = mover.numbers.copy(), mover.reaches.copy(), mover.by_number.copy()
    number = numbers[destination] = numbers.pop(origin)
    by_number[number] ^= both
    del reaches[origin]
    occupied, taken = mover.occupied ^ both, waiter.numbers.get(destination, 0)
    if taken:
        waiter = _without(waiter, destination)
    if exact:
        reaches[destination] = _jumps(destination, number)
    else:
        everyone = occupied | waiter.occupied
        reaches = _retraced(reaches, numbers, both, everyone)
        reaches[destination] = _slides(destination, number, everyone)
        if waiter.reach & both:
            theirs = _retraced(waiter.reaches, waiter.numbers, both, everyone)
            waiter = waiter._replace(reaches=theirs, reach=reduce(or_, theirs.values()))
    mover = Side(numbers, reaches, reduce(or_, reaches.values()), occupied, by_number, mover.score + taken)
    return Node(waiter, mover, 0 if taken else quiet_turns + 1, exact)


def _without(side: Side, square: int) -> Side:
    numbers, reaches, by_number = side.numbers.copy(), side.reaches.copy(), side.by_number.copy()
    by_number[numbers.pop(square)] ^= COLUMN[square]
    del reaches[square]
    reach = reduce(or_, reaches.values(), 0)
    return Side(numbers, reaches, reach, side.occupied ^ COLUMN[square], by_number, side.score)


def _retraced(
    reaches: dict[int, int], numbers: dict[int, int], changed: int, everyone: int
) -> dict[int, int]:
    """Recompute the reach of each piece whose lines cross a `changed` square."""
    return {at: _slides(at, numbers[at], everyone) if r & changed else r for at, r in reaches.items()}
