"""A person's ratings, each with the line of its graph."""

from dataclasses import dataclass

from django import template

from accounts.models import User
from games.store import leaderboards

register = template.Library()

WIDTH, HEIGHT, MARGIN = 300, 100, 8
# The smallest range of the vertical axis, so that a change of a few points does not look huge.
LEAST_RANGE = 100


@dataclass(frozen=True)
class Graph:
    career: leaderboards.Career
    values: list[int]

    @property
    def low(self) -> int:
        return min(self.values)

    @property
    def high(self) -> int:
        return max(self.values)

    @property
    def line(self) -> str:
        """The `points` of an SVG polyline, one step a game."""
        middle, scale = (
            (self.low + self.high) / 2,
            (HEIGHT - 2 * MARGIN) / max(self.high - self.low, LEAST_RANGE),
        )
        step = (WIDTH - 2 * MARGIN) / (len(self.values) - 1)
        return " ".join(
            f"{MARGIN + n * step:.1f},{HEIGHT / 2 - (value - middle) * scale:.1f}"
            for n, value in enumerate(self.values)
        )


@register.simple_tag
def rating_graphs(person: User) -> list[Graph]:
    return [
        Graph(
            career, [career.changes[0].points - career.changes[0].gained, *(c.points for c in career.changes)]
        )
        for career in leaderboards.careers(person)
    ]
