"""Four Kingdoms as an OpenSpiel game, and OpenSpiel's ISMCTS as one of our strategies."""

from dataclasses import dataclass
from random import Random
from typing import Any

import numpy
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from benchmarks.four_kingdoms.quick_round import ACTIONS, SEATS, QuickRound, rounds_like
from rules_engine.protocol import Moves
from rules_engine.titles.four_kingdoms.view import View

# Half the range of a round's result, which runs from -2 to 2 gold.
EXPLORATION = 2.0

_TYPE = pyspiel.GameType(
    short_name="four_kingdoms_round",
    long_name="A round of Four Kingdoms",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=SEATS,
    min_num_players=SEATS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=ACTIONS,
    max_chance_outcomes=0,
    num_players=SEATS,
    min_utility=-2.0,
    max_utility=2.0,
    utility_sum=0.0,
    max_game_length=28,
)
_GAME = pyspiel.Game(_TYPE, _INFO, {})


class _State(pyspiel.State):
    """Overrides the public methods, which saves each call a trip through C++."""

    def __init__(self, quick: QuickRound) -> None:
        super().__init__(_GAME)
        self.quick = quick

    def current_player(self) -> int:
        return pyspiel.PlayerId.TERMINAL if self.quick.over else self.quick.turn

    def legal_actions(self, player: int | None = None) -> list[int]:
        return self.quick.actions()

    def apply_action(self, action: int) -> None:
        self.quick.act(action)

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return self.quick.over

    def returns(self) -> list[int]:
        return self.quick.gains()

    def information_state_string(self) -> str:
        return f"{self.quick.hands[self.quick.turn]}{self.quick.heard}"


class _Rollout(mcts.RandomRolloutEvaluator):
    """OpenSpiel's one random rollout, without its slow call to NumPy for each card."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def evaluate(self, state: Any) -> list[int]:
        quick = state.quick.copy()
        while quick.field is None or quick.discarding:
            quick.act(self._rng.choice(quick.actions()))
        field, hands, spot, random = quick.field, quick.hands, quick.spot, self._rng.random
        while hand := hands[seat := spot.turn]:
            legal = field.playable(spot, hand)
            for _ in range(int(random() * legal.bit_count())):
                legal &= legal - 1
            hands[seat] ^= legal & -legal
            spot = field.after(spot, legal & -legal)
        quick.spot = spot
        return quick.gains()


@dataclass(frozen=True, slots=True)
class Ismcts:
    simulations: int

    def __call__(self, view: View, moves: Moves, rng: Random) -> str:
        samples = rounds_like(view, rng)
        root = next(samples)
        assert {root.move(action) for action in root.actions()} == set(moves)
        seeded = numpy.random.RandomState(rng.getrandbits(32))
        bot = ismcts.ISMCTSBot(_GAME, _Rollout(rng), EXPLORATION, self.simulations, random_state=seeded)
        bot.set_resampler(lambda state, player: _State(next(samples)))
        return root.move(int(bot.step(_State(root))))
