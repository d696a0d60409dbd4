"""Why a move is good: what it captures, and the captures that each side's next roll would allow."""

from random import Random

from rules_engine.protocol import Evidence, Explainer, Moves
from rules_engine.titles.jocasta.bots.bitboard import DIE, Side, routes
from rules_engine.titles.jocasta.bots.evaluation import judge
from rules_engine.titles.jocasta.bots.search import children_of
from rules_engine.titles.jocasta.state import WINNING_SCORE
from rules_engine.titles.jocasta.view import View

SENTENCES = {
    "wins": "“{move}” takes you to {mine} points, which wins.",
    "scores": "“{move}” takes your score to {mine}. After “{other}” it would be {theirs}.",
    "safer": "After “{move}”, {mine} of the 6 rolls would let your opponent capture. "
    "After “{other}”, {theirs} would.",
    "cheaper": "After “{move}”, your opponent's next roll can capture {mine:.1f} points on average. "
    "After “{other}” it is {theirs:.1f}.",
    "threatens": "After “{move}”, you threaten a capture with {mine} of the 6 rolls. "
    "After “{other}” it is {theirs}.",
    "freer": "After “{move}”, your pieces have {mine} places to land over the 6 rolls. "
    "After “{other}” they have {theirs}.",
}


def measure(view: View, move: str, others: Moves, rng: Random) -> Evidence | None:
    """The first count in which `move` beats the best of `others` that differs from it in any."""
    children = children_of(view, (move, *others))

    def counts(tried: str) -> dict[str, float]:
        # The move has been made, so its player is the one who waits.
        own, rival = children[tried].waiter, children[tried].mover
        losses = _captures(rival, own)
        return {
            "scores": own.score,
            "safer": -len(losses),
            "cheaper": -round(sum(losses) / len(DIE), 1),
            "threatens": len(_captures(own, rival)),
            "freer": own.reach.bit_count(),
        }

    mine = counts(move)
    for other in sorted(others, key=lambda tried: judge(children[tried])):
        if mine["scores"] >= WINNING_SCORE:
            return Evidence("wins", other, {"mine": mine["scores"]})
        theirs = counts(other)
        if theirs != mine:
            code = next((code for code in mine if mine[code] > theirs[code]), None)
            return (
                Evidence(code, other, {"mine": abs(mine[code]), "theirs": abs(theirs[code])})
                if code
                else None
            )
    return None


def _captures(side: Side, victim: Side) -> list[int]:
    """For each roll with which `side` could capture, the most points that it could take."""
    taken = ([victim.numbers[square] for _, square in routes(side, die, victim.occupied)] for die in DIE)
    return [max(points) for points in taken if points]


EXPLAINER = Explainer(measure=measure, sentences=SENTENCES)
