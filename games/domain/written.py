"""Checking text that people type: names, reasons and announcements."""

import unicodedata

from games.domain.refusals import Invalid

# Emoji sequences and several scripts need these two, although they are not printable.
_JOINERS = "\u200c\u200d"


def line(field: str, text: str, longest: int, missing: str = "") -> str:
    """One tidy line, or `Invalid`. `missing` is the refusal of an empty one, which is otherwise allowed."""
    return _checked(field, _tidy(text), longest, missing)


def paragraphs(field: str, text: str, longest: int, missing: str = "") -> str:
    """As `line`, but keeps line breaks."""
    return _checked(field, "\n".join(map(_tidy, text.splitlines())).strip(), longest, missing)


def _tidy(text: str) -> str:
    kept = "".join(c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
    words = (word.strip(_JOINERS) for word in unicodedata.normalize("NFC", kept).split())
    return " ".join(filter(None, words))


def _checked(field: str, text: str, longest: int, missing: str) -> str:
    if missing and not text:
        raise Invalid(field, missing)
    if len(text) > longest:
        raise Invalid(field, f"Use at most {longest:,} characters. This has {len(text):,}.")
    return text
