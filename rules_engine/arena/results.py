"""Statistics for a series of games: each bot's share of the wins, its confidence interval, and CPU cost."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from rules_engine.arena.bouts import Bout, Effort

Z95 = 1.959964


@dataclass(frozen=True, slots=True)
class BotResult:
    """One bot's results. If it holds several seats, their wins are added together."""

    seats: int
    win_share: float
    ci95: tuple[float, float]
    mean_score: float
    cpu_ms_per_move: float
    slowest_move_ms: float


def results_by_bot(bouts: Sequence[Bout]) -> dict[str, BotResult]:
    return {name: _result(name, bouts) for name in dict.fromkeys(bouts[0].names)}


def shares_by_seat(bouts: Sequence[Bout]) -> list[float]:
    """Each seat's share of the wins, whichever bot sat in it. This shows the advantage of moving first."""
    return [fmean(shares) for shares in zip(*(bout.shares for bout in bouts), strict=True)]


def _result(name: str, bouts: Sequence[Bout]) -> BotResult:
    by_deal: defaultdict[int, list[float]] = defaultdict(list)
    scores: list[int] = []
    effort = Effort()
    for bout in bouts:
        seats = [seat for seat, sitter in enumerate(bout.names) if sitter == name]
        by_deal[bout.deal].append(sum(bout.shares[seat] for seat in seats))
        scores += (bout.scores[seat] for seat in seats)
        effort = sum((bout.efforts[seat] for seat in seats), effort)
    share = min(1.0, sum(map(sum, by_deal.values())) / len(bouts))
    return BotResult(
        seats=bouts[0].names.count(name),
        win_share=share,
        ci95=wilson(share, independent_games(list(by_deal.values()))),
        mean_score=fmean(scores),
        cpu_ms_per_move=1000 * effort.seconds / max(1, effort.moves),
        slowest_move_ms=1000 * effort.slowest,
    )


def independent_games(deals: Sequence[Sequence[float]]) -> float:
    """The effective sample size. It is below the number of games if games on one deal tend to end alike."""
    games = sum(map(len, deals))
    share = sum(map(sum, deals)) / games
    spread = sum((sum(deal) - share * len(deal)) ** 2 for deal in deals)
    if spread < 1e-9:
        return games
    return min(games, share * (1 - share) * games**2 / spread)


def wilson(share: float, games: float) -> tuple[float, float]:
    """The 95% Wilson score interval. Unlike the normal approximation, it has some width at 0% and 100%."""
    pull = Z95**2 / games
    centre = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))
