"""The daily deals rest on this: the searching bots answer alike in every process, however slow."""

import os
import subprocess
import sys

# Plays one round of a match with `hard` in every seat, on a CPU clock that runs at the given speed.
ONE_ROUND = """
import itertools, sys
from rules_engine import bots, chance, referee, registry
from rules_engine.bots import budget

budget.thread_time = itertools.count(0, int(sys.argv[1])).__next__
dice = chance.SeededChance(b"key")
position = referee.start(registry.find("four-kingdoms-match"), 4, {"laps": "1"}, dice).position
while (seat := position.round(2).turn) is not None:
    move = bots.choose_in_round(position, seat, 2, "hard", b"key")
    print(move)
    position = referee.play(position, seat, move, dice).position
"""


def played(hash_seed, seconds_a_reading):
    command = [sys.executable, "-c", ONE_ROUND, str(seconds_a_reading)]
    return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": str(hash_seed)}, text=True)


def test_a_round_is_played_alike_in_another_process_on_a_slower_machine():
    moves = played(hash_seed=1, seconds_a_reading=0)
    assert moves.count("round 2 play") == 20
    assert played(hash_seed=2, seconds_a_reading=100) == moves
