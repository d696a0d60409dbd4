"""What a Jocasta position is worth at a glance, in points, to the side about to roll."""

from math import exp, sqrt

from rules_engine.titles.jocasta.bitboard import DIE, FULL, INDEX, ONE_PLANE, SPARE, Node, Side
from rules_engine.titles.jocasta.board import SQUARES
from rules_engine.titles.jocasta.state import QUIET_TURN_LIMIT, WINNING_SCORE

VICTORY = 8.0
# For `exact` movement, rounded from a regression on games between bots. The mover's threats come first.
MOVERS_THREATS = 1.3
WAITERS_THREATS = 0.9
THREAT_TO_A_SIX = 0.2
LANDING = 0.08
# A 1 moves on every roll, so it is worth more than it scores, and most in midfield.
ONE = 1.0
ONE_IN_MIDFIELD = 0.6
MIDFIELD = sum(1 << INDEX[square] for square, (_, rank) in SQUARES.items() if 4 <= rank <= 7)


def is_over(node: Node) -> bool:
    return node.waiter.score >= WINNING_SCORE or node.quiet_turns >= QUIET_TURN_LIMIT


def judge(node: Node) -> float:
    mover, waiter, quiet_turns, exact = node
    lead = mover.score - waiter.score
    verdict = VICTORY * ((lead > 0) - (lead < 0))
    if is_over(node):
        return lead + verdict
    # The longer nothing is captured, the more a lead of any size is worth.
    value = lead + verdict * (quiet_turns / QUIET_TURN_LIMIT) ** 3
    if not exact:
        # Where captures are compulsory, the waiter's threats are as often a burden to it.
        return value + _takings(mover, waiter)
    threats = MOVERS_THREATS * _takings(mover, waiter) - WAITERS_THREATS * _takings(waiter, mover)
    return value + threats + _footing(mover, waiter) - _footing(waiter, mover)


def chance_to_win(value: float, scores: tuple[int, ...]) -> float:
    """Roughly. A point counts for more as the end nears."""
    return 1 / (1 + exp(-value / sqrt(WINNING_SCORE + 4 - max(scores))))


def _takings(side: Side, other: Side) -> float:
    """The points that the side can expect to capture with one roll."""
    total, rolls_used = 0.0, 0
    if targets := side.reach & other.occupied:
        for number, squares in other.by_number.items():
            if rolls := ((targets & squares) + FULL) & SPARE & ~rolls_used:
                rolls_used |= rolls
                total += rolls.bit_count() * (number + VICTORY * (side.score + number >= WINNING_SCORE))
    return total / len(DIE)


def _footing(side: Side, other: Side) -> float:
    ones = side.by_number[1] & ONE_PLANE
    return (
        LANDING * side.reach.bit_count()
        + THREAT_TO_A_SIX * (side.reach & other.by_number[6]).bit_count()
        + ONE * ones.bit_count()
        + ONE_IN_MIDFIELD * (ones & MIDFIELD).bit_count()
    )
