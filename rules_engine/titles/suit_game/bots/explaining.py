"""Why a card is good. No card is always right, so this gives the odds that the bot worked out."""

from random import Random

from rules_engine.bots import matrix
from rules_engine.protocol import Evidence, Explainer, Moves
from rules_engine.titles.suit_game.bots import mixing, planning
from rules_engine.titles.suit_game.state import Ties
from rules_engine.titles.suit_game.view import View

SENTENCES = {
    "even": "With no pots, every card does equally well against random play. The bot picked one at random.",
    "chances": "Against the best play, the bot puts your chance of winning at {mine}% after “{move}”, "
    "and {theirs}% after “{other}”.",
    "gains": "The bot expects “{move}” to gain {more:.1f} cards more than “{other}”.",
    "mix": "No card is always right, so the bot varies its play. Here it would choose “{move}” "
    "{mine} times in 100.",
}
# Smaller gaps are within the error of the bot's estimates.
_TELLING_PERCENT = 3
_TELLING_CARDS = 0.1


def measure(view: View, move: str, others: Moves, rng: Random) -> Evidence | None:
    if view.ties is Ties.DISCARD:
        return Evidence("even", others[0], {})
    moves = (move, *others)

    def beside_best_other(by_card: list[float]) -> tuple[float, float, str]:
        values = dict(zip(moves, mixing.for_moves(view, moves, by_card), strict=True))
        other = max(others, key=values.__getitem__)
        return values[move], values[other], other

    if len(view.seats) == 2:
        payoffs = mixing.plan(mixing.HARD, view).payoffs
        replies = matrix.solve(payoffs).columns
        mine, theirs, other = beside_best_other([round(100 * planning.dot(replies, row)) for row in payoffs])
        if mine - theirs >= _TELLING_PERCENT:
            return Evidence("chances", other, {"mine": mine, "theirs": theirs})
    else:
        mine, theirs, other = beside_best_other(mixing.card_gains(mixing.HARD, view))
        if mine - theirs >= _TELLING_CARDS:
            return Evidence("gains", other, {"more": round(mine - theirs, 1)})
    mine, theirs, other = beside_best_other([round(100 * share) for share in mixing.mix(mixing.HARD, view)])
    return Evidence("mix", other, {"mine": mine}) if mine else None


EXPLAINER = Explainer(measure=measure, sentences=SENTENCES, toss_ups=frozenset({"even", "mix"}))
