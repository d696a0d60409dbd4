"""Separates what a player wrote from what their mail program added: quotations, attributions, signatures."""

import re
import unicodedata
from contextlib import suppress
from html.parser import HTMLParser

from games.notices.envelope import SIGN_OFF
from games.notices.post import one_line

MOST_CHARACTERS = 200_000
MOST_LINES = 30
# Outlook does not mark quoted lines. It puts a rule, or the old mail's headers, before them.
RULE = re.compile(r"_{5,}|-{2,} ?\w[^-]{0,60}-{2,}|-{5,}")
HEADER = re.compile(r"\*?(from|von|de|da|van|från|fra|od|от|差出人|发件人) ?:.*", re.IGNORECASE)
SIGNATURE = re.compile(r"--|(sent from|sent with|get outlook for) .*", re.IGNORECASE)
# "On Monday, Kingpost <play@example.org> wrote:" in any language, perhaps wrapped.
ATTRIBUTION_LINES = 3
ATTRIBUTION_START = re.compile(r"[0-9]{4}|[0-9]:[0-9]{2}")

LINE_BREAKS = {"br", "div", "p", "li", "tr", "table", "pre", "blockquote", "h1", "h2", "h3"}
UNSEEN = {"head", "title", "style", "script"}
QUOTED = re.compile(r"gmail_(quote|attr|signature)|yahoo_quoted|moz-(cite-prefix|signature)|^signature$")


def own_lines(text: str) -> list[str]:
    """The lines that the player wrote, above the quotation or below it, without the blank ones."""
    visible = "".join(c for c in text[:MOST_CHARACTERS] if unicodedata.category(c) != "Cf" and c != "\ufffc")
    lines = [one_line(line) for line in unicodedata.normalize("NFKC", visible).splitlines()]
    own: list[str] = []
    skipping = False
    for line in lines:
        if line.startswith(">"):
            _drop_attribution(own)
            own.append("")
            skipping = False
        elif line.endswith(SIGN_OFF):
            skipping = False
        elif RULE.fullmatch(line) or HEADER.fullmatch(line) or SIGNATURE.fullmatch(line):
            skipping = True
        elif not skipping and (line or (own and own[-1])):
            own.append(line)
    return [line for line in own if line][:MOST_LINES]


def _drop_attribution(own: list[str]) -> None:
    while own and not own[-1]:
        own.pop()
    if not (own and own[-1].endswith(":")):
        return
    for count in range(1, min(ATTRIBUTION_LINES, len(own)) + 1):
        if not own[-count]:
            break
        if ATTRIBUTION_START.search(re.sub(r"\S*@\S*", "", own[-count])):
            del own[-count:]
            return
    own.pop()


def html_as_text(html: str) -> str:
    """With quotations marked as plain text marks them."""
    reader = _HtmlReader()
    # The standard parser asserts on some broken declarations. What it had read by then stands.
    with suppress(AssertionError, ValueError):
        reader.feed(html[:MOST_CHARACTERS])
    return "".join(reader.pieces)


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        # The element being passed over, and how many of its kind are open.
        self.passing = ""
        self.depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = [value.lower() for name, value in attrs if value and name in ("class", "id")]
        if self.depth:
            self.depth += tag == self.passing
        elif tag in UNSEEN:
            self.passing, self.depth = tag, 1
        elif tag == "blockquote" or (tag in ("div", "pre") and any(map(QUOTED.search, names))):
            self.passing, self.depth = tag, 1
            self.pieces.append("\n>\n")
        elif tag == "hr":
            self.pieces.append("\n_____\n")
        elif tag in LINE_BREAKS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if self.depth:
            self.depth -= tag == self.passing
        elif tag in LINE_BREAKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self.depth:
            self.pieces.append(re.sub(r"\s+", " ", data))
