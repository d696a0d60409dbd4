"""The best mixed strategies of a zero-sum game in which two sides choose at once.

>>> [round(weight, 2) for weight in solve([[0, -1, 2], [1, 0, -1], [-2, 1, 0]]).rows]
[0.25, 0.5, 0.25]
"""

from collections.abc import Sequence
from typing import NamedTuple

Matrix = Sequence[Sequence[float]]

TINY = 1e-11
# The limit on pivots for each row, far more than any game needs. It stops cycling caused by rounding errors.
MOST_PIVOTS = 20


class Solution(NamedTuple):
    """The game's value to the row player, and each player's probability for each of its choices."""

    value: float
    rows: list[float]
    columns: list[float]


def value(payoffs: Matrix) -> float:
    """The value alone, which is quick to find for the small games that most of a search meets."""
    floor, ceiling = max(map(min, payoffs)), min(map(max, zip(*payoffs, strict=True)))
    if ceiling - floor < TINY:
        return floor
    if len(payoffs) == len(payoffs[0]) == 2:
        (a, b), (c, d) = payoffs
        return (a * d - b * c) / (a + d - b - c)
    return solve(payoffs).value


def solve(payoffs: Matrix) -> Solution:
    """The simplex method. The tableau's last row is the objective, and its last column the bounds."""
    height, width = len(payoffs), len(payoffs[0])
    lift = 1 - min(map(min, payoffs))
    tableau = [[payoff + lift for payoff in row] + [1.0] for row in payoffs] + [[-1.0] * width + [0.0]]
    # Rows are labelled from 0, and columns from `height`. A pivot exchanges two labels.
    left, top = list(range(height)), list(range(height, height + width))
    for _ in range(MOST_PIVOTS * height):
        column = min(range(width), key=tableau[-1].__getitem__)
        if tableau[-1][column] > -TINY:
            break
        _, row = min(
            (line[-1] / line[column], at) for at, line in enumerate(tableau[:-1]) if line[column] > TINY
        )
        _pivot(tableau, row, column)
        left[row], top[column] = top[column], left[row]
    total = tableau[-1][-1]
    of_rows = dict(zip(top, tableau[-1], strict=False))
    of_columns = {label: line[-1] for label, line in zip(left, tableau, strict=False)}
    return Solution(
        1 / total - lift,
        [max(0.0, of_rows.get(label, 0) / total) for label in range(height)],
        [max(0.0, of_columns.get(label, 0) / total) for label in range(height, height + width)],
    )


def _pivot(tableau: list[list[float]], row: int, column: int) -> None:
    pivot = tableau[row][column]
    scaled = [entry / pivot for entry in tableau[row]]
    scaled[column] = 1 / pivot
    for at, line in enumerate(tableau):
        if at != row:
            factor, line[column] = line[column], 0.0
            tableau[at] = [entry - factor * step for entry, step in zip(line, scaled, strict=True)]
    tableau[row] = scaled
