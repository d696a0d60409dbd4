"""The shapes and colours that miniatures are made of."""

from collections.abc import Iterable

from django.utils.html import escape
from django.utils.safestring import SafeString

# A miniature is a square of this side.
SIDE = 60
FELT, SHADE, CHALK, INK, GOLD, RED = "#23604c", "#164234", "#fffdf8", "#28231c", "#f0c64a", "#b52d26"


def box(x: float, y: float, width: float, height: float, fill: str, corner: float = 0) -> SafeString:
    return SafeString(
        f'<rect x="{x:.3g}" y="{y:.3g}" width="{width:.3g}" height="{height:.3g}" '
        f'rx="{corner}" fill="{fill}"/>'
    )


def dots(centres: Iterable[tuple[float, float]], size: float, fill: str, cap: str = "round") -> SafeString:
    """Many alike as one element: each is a line of no length, of which only the cap shows."""
    path = "".join(f"M{x:g} {y:g}h0" for x, y in centres)
    return SafeString(f'<path d="{path}" stroke="{fill}" stroke-width="{size:g}" stroke-linecap="{cap}"/>')


def word(x: float, y: float, text: object, fill: str = CHALK, size: int = 10) -> SafeString:
    """Centred on `x`, and standing on `y`."""
    return SafeString(f'<text x="{x:.3g}" y="{y:.3g}" font-size="{size}" fill="{fill}">{escape(text)}</text>')


def card(x: float, y: float, width: float, text: object, fill: str = CHALK, ink: str = INK) -> SafeString:
    size = round(width * (0.9 if len(str(text)) < 2 else 0.7))
    return box(x, y, width, width * 1.4, fill, 1.5) + word(x + width / 2, y + width, text, ink, size)


def in_a_row(count: int, widest: float) -> list[tuple[float, float]]:
    """The left edge and width of each of `count` things that are centred side by side."""
    step = min(widest + 1, (SIDE - 3) / max(count, 1))
    return [((SIDE - step * count + 1) / 2 + step * place, step - 1) for place in range(count)]
