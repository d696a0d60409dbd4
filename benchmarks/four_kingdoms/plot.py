"""Draws strength against budget as an SVG."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor, log2

from benchmarks.four_kingdoms.rounds import Margin

WIDTH, HEIGHT = 640, 380
LEFT, RIGHT, TOP, BOTTOM = 70, 620, 45, 305
INK, GRID, LINE = "#222", "#ddd", "#1f5fa8"


def strength_plot(margins: Mapping[Fraction, Margin]) -> str:
    """`margins` are against `hard`, by multiple of its budget."""
    lowest = floor(10 * min(margin.gold - margin.half_interval for margin in margins.values()))
    highest = ceil(10 * max(margin.gold + margin.half_interval for margin in margins.values()))

    def x(factor: Fraction) -> float:
        along = log2(factor / min(margins)) / log2(max(margins) / min(margins))
        return round(LEFT + 30 + along * (RIGHT - LEFT - 60), 1)

    def y(gold: float) -> float:
        return round(BOTTOM - (10 * gold - lowest) / (highest - lowest) * (BOTTOM - TOP), 1)

    title = "Gold a round against hard, with 95% intervals"
    parts = [
        f'<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>',
        _text(WIDTH / 2, 24, title),
    ]
    for tenth in range(lowest, highest + 1):
        parts.append(f'<path d="M{LEFT} {y(tenth / 10)}H{RIGHT}" stroke="{GRID if tenth else INK}"/>')
        parts.append(_text(LEFT - 25, y(tenth / 10) + 4, f"{tenth / 10:+.1f}" if tenth else "0"))
    points = " ".join(f"{x(factor)},{y(margin.gold)}" for factor, margin in margins.items())
    parts.append(f'<polyline points="{points}" fill="none" stroke="{LINE}" stroke-width="2"/>')
    for factor, margin in margins.items():
        low, high = y(margin.gold - margin.half_interval), y(margin.gold + margin.half_interval)
        parts.append(f'<path d="M{x(factor)} {low}V{high}" stroke="{LINE}"/>')
        parts.append(f'<circle cx="{x(factor)}" cy="{y(margin.gold)}" r="4" fill="{LINE}"/>')
        parts.append(_text(x(factor), BOTTOM + 20, str(factor)))
        parts.append(_text(x(factor), BOTTOM + 38, f"{margin.ms_a_move[0]:.1f} ms"))
    parts.append(_text(WIDTH / 2, HEIGHT - 12, "Budget as a multiple of hard's, and CPU a move"))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle" fill="{INK}">'
    )
    return "\n".join((opening, *parts, "</svg>\n"))


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:g}" y="{y:g}">{words}</text>'
