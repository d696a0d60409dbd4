"""What a round's result is worth to a seat: the change in its chance of winning the game, scaled to gold."""

from functools import lru_cache

from rules_engine.protocol import Seats
from rules_engine.titles.four_kingdoms.bots.field import Field
from rules_engine.titles.four_kingdoms.scoring import gold_won, winners
from rules_engine.titles.four_kingdoms.state import GOLD_TO_WIN, side_of, sides

Gold = tuple[int, ...]

# The model of later rounds: each side is equally likely to win one, with these (gold, probability) awards.
_AWARDS = ((1, 0.6), (2, 0.4))
# In a match, battles settle level gold. This is what one is worth, in gold.
_BATTLE_WORTH = 0.02


class Payoffs(dict[int, float]):
    """Maps a round's final tally to the seat's payoff. Values are computed on first use.

    They are scaled so that, at any score, winning 2 gold is worth 4 more than losing 2. A round of a match
    has no `gold_to_win`, and knows no score: its payoff is the gold gained on the average rival.
    """

    def __init__(self, field: Field, gold: Gold, seat: int, gold_to_win: int | None = GOLD_TO_WIN) -> None:
        self._field, self._gold, self._seat, self._gold_to_win = field, gold, seat, gold_to_win
        own = side_of(seat, len(gold))
        ends = {side: self._worth(_awarded(gold, side, 2)) for side in sides(len(gold))}
        # A seat too far behind in a three-seat tie-break has nothing at stake.
        self._scale = 4 / (ends[own] - min(ends.values()) or 1)

    def __missing__(self, tally: int) -> float:
        field = self._field
        battles = field.battles_won(tally)
        won = gold_won(battles, field.crowner, field.sitting_out is not None)
        after = tuple(map(sum, zip(self._gold, won, strict=True)))
        self[tally] = self._scale * (self._worth(after) - self._worth(self._gold))
        if self._gold_to_win is None:
            self[tally] += _BATTLE_WORTH * sum(battles[seat] for seat in side_of(self._seat, len(won)))
        return self[tally]

    def _worth(self, gold: Gold) -> float:
        if self._gold_to_win is not None:
            return _chances(gold, self._gold_to_win)[self._seat]
        rivals = [gold[side[0]] for side in sides(len(gold)) if self._seat not in side]
        return gold[self._seat] - sum(rivals) / len(rivals)


def _awarded(gold: Gold, side: Seats, award: int) -> Gold:
    return tuple(had + award * (seat in side) for seat, had in enumerate(gold))


@lru_cache(maxsize=4096)
def _chances(gold: Gold, gold_to_win: int) -> tuple[float, ...]:
    """Each seat's chance of winning the game from this score."""
    if won := winners(gold, gold_to_win):
        return tuple(float(seat in won) for seat in range(len(gold)))
    rivals = sides(len(gold))
    ahead = [
        (share, _chances(_awarded(gold, side, award), gold_to_win))
        for side in rivals
        for award, share in _AWARDS
    ]
    return tuple(sum(share * then[seat] for share, then in ahead) / len(rivals) for seat in range(len(gold)))
