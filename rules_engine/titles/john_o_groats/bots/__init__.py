"""John O' Groats has no decisions, so every level plays alike."""

from random import Random

from rules_engine.protocol import Moves
from rules_engine.titles.john_o_groats.rules import ROLL
from rules_engine.titles.john_o_groats.view import View


def roll(view: View, moves: Moves, rng: Random) -> str:
    return ROLL
