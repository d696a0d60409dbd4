"""The scale on which a review compares moves."""

from collections.abc import Mapping

# A move is clearly better if it adds this much to the chance of winning.
CLEAR_EDGE = 0.15


def appraisal(chances: Mapping[str, float]) -> dict[str, float]:
    """Each move's chance of winning, in units where 1.0 is clearly better."""
    return {move: chance / CLEAR_EDGE for move, chance in chances.items()}
