"""Kingdom Battle's stronger bots: determinized Monte Carlo search over plans for this turn.

Every plan is rolled out in the same sampled deals. In those deals, seats keep the cards that they were seen
to take from the discards. In a rollout the next seat may take the top discard, so a plan that leaves it a
good card scores worse.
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

# A unit of work is one turn of a rollout.
NORMAL = Budget(400, NORMAL_SECONDS)
HARD = Budget(4000, HARD_SECONDS)
REVIEW = Budget(12_000, HARD_SECONDS)
WORK_TO_IMAGINE = 10
HORIZON = 24
# A discount for each turn, which moves a result towards an even chance. So the bot prefers to win sooner and
# lose later.
PATIENCE = 0.98

# One move, or a draw and the move after it. The rollout policy plays any remainder of the turn.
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


def roll_out(state: FastState, plan: Plan) -> None:
    """Make the plan's moves, and play on by the rollout policy as far as the horizon."""
    seat, began = state.living[0], state.turn
    for move in plan:
        make(state, move)
    if plan[-1] in (DRAW_DECK, DRAW_DISCARD):
        rollouts.finish_turn(state)
    while not state.winners and state.hp[seat] > 0 and state.turn < began + HORIZON:
        rollouts.take_turn(state)


def _play_out(state: FastState, plan: Plan, meter: Meter) -> float:
    seat, even, began = state.living[0], 1 / len(state.living), state.turn
    roll_out(state, plan)
    turns = state.turn - began
    meter.spend(turns + 1)
    return even + (rollouts.prospects(state, seat) - even) * PATIENCE**turns


def make(sketch: FastState, move: str) -> None:
    """Apply a move, given as the rules spell it. After a pass, the rollout policy chooses any discard."""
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
