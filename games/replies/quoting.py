"""Separates what a player wrote from what their mail program added: quotations, attributions, signatures."""

import re
import unicodedata
from contextlib import suppress
from enum import Enum, auto
from html.parser import HTMLParser

from games.domain.text import one_line
from games.replies import quoted_mail

MOST_CHARACTERS = 200_000
MOST_LINES = 30
# Outlook puts no ">" before quoted lines. It puts a horizontal rule, or the old mail's headers, before them.
RULE = re.compile(r"_{5,}|-{2,} ?\w[^-]{0,60}-{2,}|-{5,}")
HEADER = re.compile(r"\*?(from|von|de|da|van|från|fra|od|от|差出人|发件人) ?:.*", re.IGNORECASE)
SIGNATURE = re.compile(r"--|(sent from|sent with|get outlook for) .*", re.IGNORECASE)
# "On Monday, Kingpost <play@example.org> wrote:" in any language, perhaps wrapped.
ATTRIBUTION_LINES = 3
ATTRIBUTION_START = re.compile(r"[0-9]{4}|[0-9]:[0-9]{2}")
# Mail programs wrap at 72 columns or more, some of them after adding the ">".
WRAPPED_AT = 72

LINE_BREAKS = {"br", "div", "p", "li", "tr", "table", "pre", "blockquote", "h1", "h2", "h3"}
UNSEEN = {"head", "title", "style", "script"}
QUOTED = re.compile(r"gmail_(quote|attr|signature)|yahoo_quoted|moz-(cite-prefix|signature)|^signature$")


class _Within(Enum):
    OWN_TEXT = auto()
    # A signature, an attribution or the old mail's headers. A line that starts with ">" ends it.
    ADDITION = auto()
    # The site's own mail, quoted without ">". Only its sign-off ends it.
    OUR_MAIL = auto()


def own_lines(text: str) -> list[str]:
    """The lines that the player wrote, above the quotation or below it, without the blank ones."""
    visible = "".join(c for c in text[:MOST_CHARACTERS] if unicodedata.category(c) != "Cf" and c != "\ufffc")
    lines = [one_line(line) for line in unicodedata.normalize("NFKC", visible).splitlines()]
    own: list[str] = []
    within = _Within.OWN_TEXT
    for previous, line, following in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if quoted_mail.is_sign_off(previous, line):
            within = _Within.OWN_TEXT
        elif within is _Within.OUR_MAIL or _is_wrapped_quotation(previous, line, following):
            continue
        elif line.startswith(">"):
            _drop_attribution(own)
            own.append("")
            within = _Within.OWN_TEXT
        elif quoted_mail.is_our_text(line):
            _drop_attribution(own)
            within = _Within.OUR_MAIL
        elif within is _Within.ADDITION:
            continue
        elif quoted_mail.names_sender(line):
            # An attribution may be wrapped before the name, which leaves its date on the line above.
            if own and ATTRIBUTION_START.search(own[-1]) and not ATTRIBUTION_START.search(line):
                own.pop()
            # After a whole attribution, the player may write again.
            within = _Within.OWN_TEXT if line.endswith(":") else _Within.ADDITION
            own.append("")
        elif RULE.fullmatch(line) or HEADER.fullmatch(line) or SIGNATURE.fullmatch(line):
            within = _Within.ADDITION
        elif line or (own and own[-1]):
            own.append(line)
    return [line for line in own if line][:MOST_LINES]


def _is_wrapped_quotation(previous: str, line: str, following: str) -> bool:
    """Whether this is the wrapped end of a long quoted line, and so has no ">" of its own."""
    between_quotes = previous.startswith(">") and following.startswith(">") and not line.startswith(">")
    return between_quotes and len(f"{previous} {line.partition(' ')[0]}") > WRAPPED_AT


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
    """Convert HTML to plain text, with a ">" line in place of each quotation."""
    reader = _HtmlReader()
    # The standard parser asserts on some broken declarations. Keep what it had read by then.
    with suppress(AssertionError, ValueError):
        reader.feed(html[:MOST_CHARACTERS])
        reader.close()
    return "".join(reader.pieces)


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        # The tag whose contents are being skipped, and how deeply it is nested.
        self.skipping = ""
        self.depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = [value.lower() for name, value in attrs if value and name in ("class", "id")]
        if self.depth:
            self.depth += tag == self.skipping
        elif tag in UNSEEN:
            self.skipping, self.depth = tag, 1
        elif tag == "blockquote" or (tag in ("div", "pre") and any(map(QUOTED.search, names))):
            self.skipping, self.depth = tag, 1
            self.pieces.append("\n>\n")
        elif tag == "hr":
            self.pieces.append("\n_____\n")
        elif tag in LINE_BREAKS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if self.depth:
            self.depth -= tag == self.skipping
        elif tag in LINE_BREAKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self.depth:
            self.pieces.append(re.sub(r"\s+", " ", data))
