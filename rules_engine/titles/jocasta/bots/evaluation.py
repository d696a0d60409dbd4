"""Static evaluation of a Jocasta position for the side about to roll, from -1 (lost) to 1 (won)."""

from math import sqrt, tanh

from rules_engine.titles.jocasta.board import SQUARES
from rules_engine.titles.jocasta.bots.bitboard import DIE, FULL, INDEX, ONE_PLANE, SPARE, Node, Side
from rules_engine.titles.jocasta.state import QUIET_TURN_LIMIT, WINNING_SCORE

# The weights are in game points. Those for `exact` movement were fitted by temporal-difference learning in
# self-play.
LOG_ODDS_OF_A_POINT = 0.4
AHEAD = 0.65
# The worth of each roll that would capture, by the victim's number, and a bonus if that capture would win.
MOVERS_THREATS = ({6: 2.35, 4: 1.55, 3: 1.35, 1: 1.95}, 4.4)
WAITERS_THREATS = ({6: 1.7, 4: 1.0, 3: 0.8, 1: 0.35}, 2.4)
LANDING = 0.085
# A piece numbered 1 can move on every roll and makes most of the captures, so it is worth far more than the
# one point that it scores.
ONE = 7.5
ONE_IN_MIDFIELD = 1.1
MIDFIELD = sum(1 << INDEX[square] for square, (_, rank) in SQUARES.items() if 4 <= rank <= 7)
# With `up-to`, a capture is simply worth its number.
COMPULSORY_CAPTURES = ({number: number / len(DIE) for number in (6, 4, 3, 1)}, 1.3)
# The longer nothing is captured, the more a lead of any size is worth.
AHEAD_AT_THE_QUIET_LIMIT = 40.0


def is_over(node: Node) -> bool:
    return node.waiter.score >= WINNING_SCORE or node.quiet_turns >= QUIET_TURN_LIMIT


def judge(node: Node) -> float:
    mover, waiter, quiet_turns, exact = node
    lead = mover.score - waiter.score
    ahead = (lead > 0) - (lead < 0)
    if is_over(node):
        return ahead
    points = lead + ahead * (AHEAD + AHEAD_AT_THE_QUIET_LIMIT * (quiet_turns / QUIET_TURN_LIMIT) ** 3)
    if exact:
        points += _threats(mover, waiter, *MOVERS_THREATS) - _threats(waiter, mover, *WAITERS_THREATS)
        points += _footing(mover) - _footing(waiter)
    else:
        # Captures are compulsory here, so the waiting side's threats hurt it as often as they help. They are
        # ignored.
        points += _threats(mover, waiter, *COMPULSORY_CAPTURES)
    # A point counts for more as the end nears.
    return tanh(LOG_ODDS_OF_A_POINT / 2 * points / sqrt(WINNING_SCORE + 4 - max(mover.score, waiter.score)))


def _threats(side: Side, other: Side, worths: dict[int, float], winning: float) -> float:
    """The worth of the captures that `side` threatens. Each roll counts once, for its best victim."""
    total, rolls_used = 0.0, 0
    if targets := side.reach & other.occupied:
        for number, squares in other.by_number.items():
            if rolls := ((targets & squares) + FULL) & SPARE & ~rolls_used:
                rolls_used |= rolls
                total += rolls.bit_count() * (
                    worths[number] + winning * (side.score + number >= WINNING_SCORE)
                )
    return total


def _footing(side: Side) -> float:
    """The positional worth of a side: its mobility, and how many 1s it has and where they stand."""
    ones = side.by_number[1] & ONE_PLANE
    return (
        LANDING * side.reach.bit_count()
        + ONE * ones.bit_count()
        + ONE_IN_MIDFIELD * (ones & MIDFIELD).bit_count()
    )
