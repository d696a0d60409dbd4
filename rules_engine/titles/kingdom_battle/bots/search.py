"""Kingdom Battle's stronger bots: each plan for this turn is played out in the same imagined deals.

A deal keeps the cards that seats took from the discards where they are. The next seat may take what a plan
leaves on top, so a plan pays for the gifts that it makes.
"""

from collections.abc import Sequence
from functools import partial
from random import Random

from rules_engine.bots import sampling
from rules_engine.bots.appraisal import appraisal
from rules_engine.bots.budget import HARD_SECONDS, NORMAL_SECONDS, Budget, Meter
from rules_engine.protocol import Moves
from rules_engine.titles.kingdom_battle import cards
from rules_engine.titles.kingdom_battle.bots import rollouts
from rules_engine.titles.kingdom_battle.bots.fast_state import NUMBER, FastState
from rules_engine.titles.kingdom_battle.cards import DRAW_DECK, DRAW_DISCARD, PASS
from rules_engine.titles.kingdom_battle.state import Phase
from rules_engine.titles.kingdom_battle.view import View, imagine

# The unit of work is an imagined turn.
NORMAL = Budget(400, NORMAL_SECONDS)
HARD = Budget(4000, HARD_SECONDS)
REVIEW = Budget(12_000, HARD_SECONDS)
WORK_TO_IMAGINE = 10
HORIZON = 24
# Each turn pulls a result towards an even chance: win soon, and lose late.
PATIENCE = 0.98

# A move, and for a draw the move to follow it. Habit finishes whatever is left of the turn.
Plan = tuple[str, ...]


def choose(budget: Budget, view: View, moves: Moves, rng: Random) -> str:
    meter = budget.start()
    return sampling.best_plan(_plans(view, moves, rng), partial(_trial, view, rng, meter), meter)[0]


def appraise(view: View, moves: Moves, rng: Random) -> dict[str, float]:
    meter = REVIEW.start()
    values = sampling.cautious_values(_plans(view, moves, rng), partial(_trial, view, rng, meter), meter)
    return appraisal(
        {move: max(value for plan, value in values.items() if plan[0] == move) for move in moves}
    )


def _plans(view: View, moves: Moves, rng: Random) -> list[Plan]:
    plans: list[Plan] = [(move,) for move in moves]
    if view.phase is Phase.DRAW:
        foe = rollouts.foe_of(FastState(imagine(view, rng)))
        for draw in moves:
            for card in (*view.hand, view.discards[-1]) if draw == DRAW_DISCARD else view.hand:
                plans.append(
                    (draw, f"play {card} {foe if cards.power(card) in cards.ATTACKS else view.mover}")
                )
    return plans


def _trial(view: View, rng: Random, meter: Meter, plans: Sequence[Plan]) -> list[float]:
    world = FastState(imagine(view, rng))
    meter.spend(WORK_TO_IMAGINE)
    return [_play_out(world.copy(), plan, meter) for plan in plans]


def _play_out(sketch: FastState, plan: Plan, meter: Meter) -> float:
    seat, even, began = sketch.living[0], 1 / len(sketch.living), sketch.turn
    for move in plan:
        make(sketch, move)
    if plan[-1] in (DRAW_DECK, DRAW_DISCARD):
        rollouts.finish_turn(sketch)
    while not sketch.winners and sketch.hp[seat] > 0 and sketch.turn < began + HORIZON:
        rollouts.take_turn(sketch)
    turns = sketch.turn - began
    meter.spend(turns + 1)
    return even + (rollouts.prospects(sketch, seat) - even) * PATIENCE**turns


def make(sketch: FastState, move: str) -> None:
    """Makes a move of the rules. After a pass, habit makes any discard."""
    seat = sketch.living[0]
    if move in (DRAW_DECK, DRAW_DISCARD):
        sketch.draw(move == DRAW_DISCARD)
    elif move == PASS:
        rollouts.pass_turn(sketch)
    else:
        card, target = cards.card_and_target(move, seat)
        if move.startswith("play"):
            sketch.play(NUMBER[card], target)
        else:
            sketch.lay_down(NUMBER[card])
            sketch.end_turn(seat)
