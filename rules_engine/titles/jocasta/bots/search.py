"""Jocasta's stronger bots: expectimax over the die rolls, with iterative deepening.

Each deeper pass searches fewer of the best moves, until the budget runs out.
"""

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from random import Random

from rules_engine.bots.appraisal import appraisal
from rules_engine.bots.budget import HARD_SECONDS, NORMAL_SECONDS, Budget, Meter
from rules_engine.protocol import Moves
from rules_engine.titles.jocasta.bots.bitboard import DIE, FULL, INDEX, Node, moved, node_of, passed, routes
from rules_engine.titles.jocasta.bots.evaluation import is_over, judge
from rules_engine.titles.jocasta.rules import PASS, route_of
from rules_engine.titles.jocasta.view import View

# A unit of work is one position evaluated. The first evaluation of each legal move is not counted.
NORMAL = Budget(200, NORMAL_SECONDS)
HARD = Budget(2500, HARD_SECONDS)
REVIEW = Budget(6000, HARD_SECONDS)

# How many of the best moves are searched at each depth (keyed by whether movement is `exact`), and how many
# replies are searched for each roll.
WIDTHS = {True: (12, 5, 3, 2), False: (60, 12, 4, 2)}
REPLIES = 2
# A move within this much of the best is searched in full, so that it can be ranked for the next depth.
MARGIN = 0.03
REVIEW_DEPTHS = (1, 2)


class _OutOfWorkError(Exception):
    """Abandons a depth that the budget does not cover."""


def choose(budget: Budget, view: View, moves: Moves, rng: Random) -> str:
    meter = budget.start()
    children = children_of(view, rng.sample(moves, len(moves)))
    ranked = sorted(children, key=lambda move: judge(children[move]))
    with suppress(_OutOfWorkError):
        for depth, width in enumerate(WIDTHS[children[ranked[0]].exact], 1):
            costs: dict[str, float] = {}
            for move in ranked[:width]:
                costs[move] = expected(
                    children[move], depth, min(costs.values(), default=inf) + MARGIN, meter
                )
                # The previous best move is searched first, so an unfinished depth still gives a usable
                # ranking.
                ranked = sorted(costs, key=costs.__getitem__)
    return ranked[0]


def appraise(view: View, moves: Moves, rng: Random) -> dict[str, float]:
    """The value of each move. All are searched to the same depth, so that their values can be compared."""
    meter = REVIEW.start()
    children = children_of(view, moves)
    costs = {move: judge(child) for move, child in children.items()}
    with suppress(_OutOfWorkError):
        for depth in REVIEW_DEPTHS:
            costs = {move: expected(child, depth, inf, meter) for move, child in children.items()}
    return appraisal({move: (1 - cost) / 2 for move, cost in costs.items()})


def children_of(view: View, moves: Iterable[str]) -> dict[str, Node]:
    node = node_of(view, view.to_move or 0)
    return {
        move: passed(node) if move == PASS else moved(node, *(INDEX[square] for square in route_of(move)))
        for move in moves
    }


def expected(node: Node, depth: int, enough: float, meter: Meter) -> float:
    """The mover's expected value over the rolls. It may stop early once that is sure to reach `enough`."""
    if not meter.spend():
        raise _OutOfWorkError
    if depth == 0 or is_over(node):
        return judge(node)
    # A pass approximates every move that captures nothing (a null move). Unless captures are compulsory, its
    # value is a lower bound for each roll.
    idle = -expected(passed(node), depth - 1, inf, meter)
    mean = idle
    for die in DIE:
        if node.exact and mean >= enough:
            break
        mean += (_best_reply(node, die, depth, idle, meter) - idle) / len(DIE)
    return mean


def _best_reply(node: Node, die: int, depth: int, idle: float, meter: Meter) -> float:
    """The value of the best reply to a roll. It tries captures and, if depth remains, escapes."""
    mover, waiter = node.mover, node.waiter
    replies = [moved(node, *route) for route in routes(mover, die, waiter.occupied)]
    best = -inf if replies and not node.exact else idle
    if node.exact and depth > 1 and (threatened := waiter.reach & mover.occupied):
        empty = FULL ^ mover.occupied ^ waiter.occupied
        replies += (moved(node, *route) for route in routes(mover, die, empty, threatened))
    if depth > 1 and len(replies) > REPLIES:
        meter.spend(len(replies))
        replies = sorted(replies, key=judge)[:REPLIES]
    for reply in replies:
        best = max(best, -expected(reply, depth - 1, -best, meter))
    return best
