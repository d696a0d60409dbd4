"""What `templates/share/` needs: a link as a QR code, and the picture for a link's preview."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static

register = template.Library()


@dataclass(frozen=True)
class QrCode:
    # In modules, with the blank border that scanners need.
    size: int
    # An SVG path, to be drawn one unit wide.
    path: str


@register.simple_tag
@lru_cache(maxsize=64)
def qr_code(link: str) -> QrCode:
    # Imported here, so that a process that draws none does not hold it in memory.
    import qrcode

    code = qrcode.QRCode(border=4)
    code.add_data(link)
    rows, strokes = code.get_matrix(), []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}.5h{length}")
            x += length
    return QrCode(len(rows), "".join(strokes))


@register.simple_tag
def preview_picture(slug: str = "") -> str:
    """A whole URL, of a PNG: chat apps take neither a path nor an SVG. `tools/draw_icons.py` draws them."""
    path = f"kingpost/previews/{slug}.png"
    return str(settings.KINGPOST_SITE_URL) + static(
        path if finders.find(path) else "kingpost/previews/any-game.png"
    )
