"""Search that any game may use, and that every game's `hard` beats `random`."""

from random import Random

import pytest

from rules_engine import bots, registry
from rules_engine.arena import series
from rules_engine.arena.bouts import Contest
from rules_engine.arena.results import results_by_bot
from rules_engine.bots import budget, matrix, sampling
from rules_engine.bots.budget import Budget


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_every_game_has_every_level(game):
    assert bots.levels(game) == bots.LEVELS


# The Suit Game's edge is too small to show in a few games, so its own tests take the luck out.
@pytest.mark.parametrize(
    ("slug", "pairs", "games", "least"),
    [("four-kingdoms", 2, 2, 1), ("kingdom-battle", 1, 6, 0.8), ("jocasta", 1, 4, 1)],
)
def test_hard_beats_random(slug, pairs, games, least):
    bouts = list(series.run(Contest(slug, ("hard", "random") * pairs), games))
    assert results_by_bot(bouts)["hard"].win_share >= least


def test_a_meter_covers_exactly_its_work():
    meter = Budget(work=10, seconds=60).start()
    assert [meter.spend(4), meter.spend(6), meter.spend(1), meter.spend(0)] == [True, True, False, False]


def test_a_meter_stops_soon_after_its_ceiling_with_work_left(monkeypatch):
    meter = Budget(work=12_800, seconds=1).start()
    late = budget.thread_time() + 2
    monkeypatch.setattr(budget, "thread_time", lambda: late)
    assert sum(meter.spend() for _ in range(1000)) == 99


@pytest.mark.parametrize("seed", range(5))
def test_neither_side_can_improve_on_a_solved_matrix(seed):
    rng = Random(seed)
    for _ in range(40):
        height, width = rng.randint(1, 13), rng.randint(1, 13)
        # Few distinct payoffs make degenerate games, which are the hard ones.
        pool = [0, 0.5, 1] if seed % 2 else [rng.uniform(-3, 3) for _ in range(99)]
        payoffs = [rng.choices(pool, k=width) for _ in range(height)]
        value, rows, columns = matrix.solve(payoffs)
        least = min(sum(rows[r] * payoffs[r][c] for r in range(height)) for c in range(width))
        most = max(sum(columns[c] * payoffs[r][c] for c in range(width)) for r in range(height))
        assert (sum(rows), sum(columns)) == pytest.approx((1, 1))
        assert (least, most, matrix.value(payoffs)) == pytest.approx((value,) * 3, abs=1e-9)


def noisy_trial(meter, rng):
    """A plan's true value is the plan itself."""

    def trial(plans):
        meter.spend(len(plans))
        return [plan + rng.gauss(0, 1) for plan in plans]

    return trial


def test_sampling_finds_the_best_plan_within_its_budget():
    meter = Budget(2000, 60).start()
    assert sampling.best_plan([0, 0.1, 0.6, 0.3, -1], noisy_trial(meter, Random(0)), meter) == 0.6
    assert -5 < meter.left <= 0


def test_sampling_still_answers_with_no_budget():
    meter = Budget(1, 60).start()
    assert sampling.best_plan([0, 50, 1], noisy_trial(meter, Random(0)), meter) == 50
    assert sampling.cautious_values([0, 50], noisy_trial(meter, Random(0)), meter).keys() == {0, 50}


def test_cautious_values_show_a_real_gap_and_hide_a_lucky_one():
    meter = Budget(300, 60).start()
    values = sampling.cautious_values([0, 0.001, -3], noisy_trial(meter, Random(0)), meter)
    assert values[0] == values[0.001] > values[-3] + 2
