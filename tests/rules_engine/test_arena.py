"""The arena: fair deals, honest figures, and the command."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from rules_engine.arena import bouts, series
from rules_engine.arena.bouts import Bout, Contest, Effort
from rules_engine.arena.deals import Deal
from rules_engine.arena.results import independent_games, results_by_bot, wilson
from rules_engine.commands.arena import main
from rules_engine.titles.kingdom_battle.cards import DECK
from tests.harness.environment import ROOT
from tests.harness.programs import wait_for


def arena(capsys, line):
    assert main(line.split()) == 0
    printed = capsys.readouterr()
    assert printed.err.startswith("Played ")
    return json.loads(printed.out.splitlines()[-1])


def test_the_last_line_gives_each_bots_share_interval_and_cost(capsys, monkeypatch):
    # A clock that speeds up, so that each move takes longer than the last.
    monkeypatch.setattr(bouts, "thread_time", (tick**2 / 1e6 for tick in count()).__next__)
    result = arena(capsys, "kingdom-battle --bots easy,random --games 9 --option spent_cards=true --jobs 1")
    assert (result["games"], result["options"]) == (9, {"spent_cards": True})
    easy, random = result["bots"]["easy"], result["bots"]["random"]
    assert easy["win_share"] + random["win_share"] == pytest.approx(1)
    assert random["ci95"][0] <= random["win_share"] < easy["win_share"] <= easy["ci95"][1]
    assert 0 < easy["cpu_ms_per_move"] < easy["slowest_move_ms"]


def test_a_bot_named_twice_has_the_wins_of_both_seats(capsys):
    result = arena(capsys, "john-o-groats --bots easy,easy --games 10 --jobs 1")
    assert (result["bots"]["easy"]["win_share"], result["bots"]["easy"]["seats"]) == (1, 2)
    assert 0 < result["win_share_by_seat"][0] < 1


def test_pure_luck_cancels_exactly_over_mirrored_deals(capsys):
    result = arena(capsys, "john-o-groats --bots hard,random --games 40 --seed 3 --jobs 1")
    assert result["bots"]["hard"]["win_share"] == 0.5


def test_results_depend_on_the_seed_and_not_on_the_number_of_jobs():
    def results(seed, jobs):
        contest = Contest("kingdom-battle", ("easy", "random", "random"), seed)
        return [replace(bout, efforts=()) for bout in series.run(contest, 6, jobs)]

    assert results(1, jobs=1) == results(1, jobs=2) != results(2, jobs=1)


@pytest.mark.parametrize(
    ("names", "seatings"), [("ab", "ab ba"), ("abab", "abab baba"), ("abb", "abb bba bab"), ("aa", "aa")]
)
def test_seats_rotate_without_repeating_a_seating(names, seatings):
    assert ["".join(seating) for seating in Contest("any", tuple(names)).seatings()] == seatings.split()


def test_both_teams_get_the_same_cards_in_every_round_however_they_play():
    def hands(number):
        dealt = {}

        def spy(view, moves, rng):
            if view.seat == (view.dealer + 1) % 4:
                dealt.setdefault(view.round_number, (view.seat, view.hand))
            return rng.choice(moves)

        bouts.play(Contest("four-kingdoms", tuple("abab"), guests={"a": spy, "b": spy}), number)
        return [dealt[round_number] for round_number in range(1, 5)]

    assert hands(0) == hands(1) != hands(2)


def test_other_chance_results_do_not_shift_a_shuffle():
    plain, busy = Deal("same"), Deal("same")
    busy.die(), busy.blind(DECK), busy.draw(DECK, 2)
    first = plain.deck(DECK)
    assert first == busy.deck(DECK[::-1]) != plain.deck(DECK)


def test_a_shared_win_is_split_evenly():
    def lowest(view, moves, rng):
        return moves[0]

    contest = Contest("suit-game", ("a", "b", "b"), guests={"a": lowest, "b": lowest})
    assert results_by_bot([bouts.play(contest, 0)])["a"].win_share == pytest.approx(1 / 3)


def test_an_interval_keeps_its_width_at_none_and_all():
    swept = [Bout(deal, ("a", "b"), (1, 0), (0, 0), (Effort(),) * 2) for deal in range(10)]
    assert results_by_bot(swept)["a"].ci95 == pytest.approx((0.7225, 1), abs=1e-4)
    assert results_by_bot(swept)["b"].ci95 == pytest.approx((0, 0.2775), abs=1e-4)


def test_games_of_a_deal_that_end_alike_count_once():
    assert independent_games([[1, 1], [0, 0]] * 5) == 10
    assert independent_games([[1, 0], [0, 1]] * 5) == 20


@pytest.mark.parametrize("truth", [0.5, 0.95])
def test_intervals_cover_the_truth_about_95_times_in_100(truth):
    rng = Random(0)
    intervals = [wilson(sum(rng.random() < truth for _ in range(100)) / 100, 100) for _ in range(1000)]
    assert 930 <= sum(low <= truth <= high for low, high in intervals) <= 980


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess --bots easy,easy --games 1", 'There is no game "chess"'),
        ("jocasta --bots easy,expert --games 1", 'no bot of level "expert"'),
        ("jocasta --bots easy, --games 1", 'no bot of level ""'),
        ("four-kingdoms --bots easy,hard --games 1", "3 or 4 seats, not 2. Name one bot for each seat."),
        ("jocasta --bots easy,easy --games 0", "--games: give a whole number from 1"),
        (f"jocasta --bots easy,easy --games {'9' * 5000}", "--games: give a whole number from 1"),
        ("jocasta --bots easy,easy --games 1 --jobs -1", "--jobs: give a whole number from 1"),
        ("jocasta --bots easy,easy --games 1 --seed x", "--seed"),
        ("jocasta --bots easy,easy --games 1 --option exact", "write NAME=VALUE"),
        ("jocasta --bots easy,easy --games 1 --option movement=far", '"exact" or "up-to", not "far"'),
        ("jocasta --bots easy,easy --games 1 --option thief=true", 'no option "thief"'),
        ("jocasta --games 1", "--bots"),
    ],
    ids=lambda text: text[:60],
)
def test_a_bad_argument_gets_one_line_that_names_the_cause(capsys, line, cause):
    assert main(line.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err
    assert printed.err.count("\n") == 1


def has_members(group):
    with suppress(ProcessLookupError):
        os.killpg(group, 0)
        return True
    return False


def test_ctrl_c_reports_the_finished_games_and_leaves_no_process():
    program = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from rules_engine.commands import arena; arena.LOG_PAUSE = 0; sys.exit(arena.main(sys.argv[1:]))"
    )
    arguments = ["jocasta", "--bots", "easy,random", "--games", "1000", "--jobs", "2"]
    with subprocess.Popen(
        [sys.executable, "-S", "-c", program, *arguments],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            assert process.stderr.readline().startswith("Played 1 of 1000 games")
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
            # A fork server, where Python uses one, leaves a moment after its parent.
            wait_for(lambda: not has_members(process.pid), "its processes to end", timeout=10)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 130
    assert "Stopped after" in err
    assert "Traceback" not in err
    assert 0 < json.loads(out.splitlines()[-1])["games"] < 1000
