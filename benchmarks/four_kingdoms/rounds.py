"""Gold a round on mirrored deals: each first round is played twice, with the teams' bots exchanged."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import thread_time

from rules_engine import referee
from rules_engine.arena.bouts import Effort
from rules_engine.arena.deals import Deal
from rules_engine.arena.results import Z95
from rules_engine.protocol import Strategy
from rules_engine.titles.four_kingdoms import GAME
from rules_engine.titles.four_kingdoms.view import View

Bot = Strategy[View]


@dataclass(frozen=True, slots=True)
class Margin:
    """The first bot's gold a round less the second's, half its 95% interval, and what each bot spent."""

    rounds: int
    gold: float
    half_interval: float
    ms_a_move: tuple[float, float]

    def __str__(self) -> str:
        return (
            f"{self.gold:+.3f} ± {self.half_interval:.3f} gold a round, {self.rounds} rounds, "
            f"{self.ms_a_move[0]:.1f} ms a move"
        )


def margin(first: Bot, second: Bot, deals: int, seed: int) -> Margin:
    efforts = [Effort(), Effort()]
    gains = [
        fmean(_round((first, second), team, f"{seed}:{deal}", efforts) for team in (0, 1))
        for deal in range(deals)
    ]
    spent = [1000 * effort.seconds / effort.moves for effort in efforts]
    return Margin(2 * deals, fmean(gains), Z95 * stdev(gains) / sqrt(deals), (spent[0], spent[1]))


def _round(bots: Sequence[Bot], team: int, name: str, efforts: list[Effort]) -> int:
    """The first bot's gain when it plays for `team`. Each bot's thinking is added to `efforts`."""
    chance = Deal(name)
    position = referee.start(GAME, 4, {}, chance).position
    while not position.state.finished_rounds:
        seat = position.waiting_on[0]
        move, *others = moves = position.legal_moves(seat)
        if others:
            side, view = (seat + team) % 2, position.view(seat)
            rng = Random(f"{name}:{len(view.calls)}:{len(view.played)}:{view.phase}")
            began = thread_time()
            move = bots[side](view, moves, rng)
            efforts[side] += Effort(1, thread_time() - began)
        position = referee.play(position, seat, move, chance).position
    return position.scores[team] - position.scores[1 - team]
