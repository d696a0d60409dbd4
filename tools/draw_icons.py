"""Draws the PNGs that cannot be SVG: the home-screen icons, and each game's picture for link previews.

Run `python tools/draw_icons.py` after changing the logo or a game's art. It needs Chromium.
"""

import re
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "games/static/kingpost"


def pictures():
    """Each file's name, its SVG, and its width and height."""
    logo = (STATIC / "logo.svg").read_text()
    # Phones cut their own shape out of these, so the ground runs to the edges and the crown keeps clear.
    square = re.sub(r"<rect [^>]*(fill=\S+)/>", r'<rect x="-9" y="-9" width="50" height="50" \1/>', logo)
    yield "icons/192", logo, 192, 192
    yield "icons/512", logo, 512, 512
    yield "icons/apple", square, 180, 180
    yield "icons/maskable", square.replace("0 0 32 32", "-4 -4 40 40"), 512, 512
    # Android's status bar uses only the outline.
    yield "icons/badge", re.sub(r"<rect [^>]*>", "", logo).replace("0 0 32 32", "4 4 24 24"), 96, 96
    for art in sorted((STATIC / "art").glob("*.svg")):
        if 'viewBox="0 0 320 180"' in (drawing := art.read_text()):
            yield f"previews/{art.stem}", drawing, 800, 450


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        page = browser.new_page()
        for name, drawing, width, height in pictures():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{drawing}")
            page.screenshot(path=STATIC / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
