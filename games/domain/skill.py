"""How one result changes its players' skill, by openskill's Plackett-Luce model. Pure."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce

from rules_engine.protocol import Seats

MODEL = PlackettLuce()
POINTS_PER_MU = 40


@dataclass(frozen=True)
class Skill:
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def points(self) -> int:
        """A cautious estimate, scaled to start at 1000, so that a lucky newcomer tops no leaderboard."""
        return round(1000 + POINTS_PER_MU * (self.mu - 3 * self.sigma))


def earned(
    skills: Sequence[Skill],
    sides: Sequence[Seats],
    winners: Collection[int],
    scores: Sequence[int],
    gone: Collection[int],
    idle: Collection[int],
) -> list[Skill | None]:
    """As `after_game`, but nobody gains from beating a side with an `idle` seat, whose player never moved.

    Losing to such a side still counts. The result is None for a seat whose rating this game does not affect.
    """
    in_full = after_game(skills, sides, winners, scores, gone)
    new: list[Skill | None] = list(in_full)
    for side in sides:
        counted = [other for other in sides if other == side or not set(other) & set(idle)]
        if len(counted) == len(sides):
            continue
        without = after_game(skills, counted, winners, scores, gone) if len(counted) > 1 else None
        for seat in side:
            if in_full[seat].points >= (without or skills)[seat].points:
                new[seat] = without[seat] if without else None
    return new


def after_game(
    skills: Sequence[Skill],
    sides: Sequence[Seats],
    winners: Collection[int],
    scores: Sequence[int],
    gone: Collection[int],
) -> list[Skill]:
    """Each seat's new skill. A player who is `gone` is ranked last, and their partner loses nothing."""

    def rated(last: Collection[Seats]) -> dict[int, Skill]:
        def rank_key(side: Seats) -> tuple[int, int]:
            return (2, 0) if side in last else (0, 0) if set(side) & set(winners) else (1, -scores[side[0]])

        order = sorted(set(map(rank_key, sides)))
        teams = [[MODEL.rating(skills[seat].mu, skills[seat].sigma) for seat in side] for side in sides]
        results = MODEL.rate(teams, ranks=[order.index(rank_key(side)) for side in sides], limit_sigma=True)
        return {
            seat: Skill(result.mu, result.sigma)
            for side, team in zip(sides, results, strict=True)
            for seat, result in zip(side, team, strict=True)
        }

    deserted = [side for side in sides if set(side) <= set(gone)]
    new = rated(deserted)
    for side in sides:
        if side not in deserted and set(side) & set(gone):
            for seat in side:
                if seat in gone:
                    new[seat] = rated([side])[seat]
                elif new[seat].mu < skills[seat].mu:
                    new[seat] = skills[seat]
    return [new.get(seat, before) for seat, before in enumerate(skills)]
