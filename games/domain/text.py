"""Cleaning text that anybody may have written."""


def one_line(text: str, limit: int = 200) -> str:
    """Make text safe for a header, a database column or a log: one printable line, cut at `limit`."""
    return " ".join("".join(c if c.isprintable() else " " for c in text[: limit * 10]).split())[:limit]
