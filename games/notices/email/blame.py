"""Decides whether an SMTP error or a bounce is about the recipient or about this site."""

import re

# An enhanced status code (RFC 3463) without its first digit: "1.1" of "5.1.1".
STATUS = re.compile(r"(?<![\w.])[45]\.([0-9]{1,3}\.[0-9]{1,3})(?!\.?\w)")
# No such mailbox or domain, bad syntax, moved, null MX, disabled, full, and no route to the domain.
RECIPIENT_STATUSES = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1", "2.2", "4.4"}
# A bad sender's address or domain, and the code that Gmail gives to a sender's daily limit.
SENDER_STATUSES = {"1.7", "1.8", "4.5"}
POLICY = "7."
SITE_WORDS = re.compile(r"sender|sending|\bfrom\b|relay|authenticat|spam|block|blacklist|policy|limit")
RECIPIENT_WORDS = re.compile(
    r"no such (user|recipient|mailbox|address)|(unknown|invalid|unroute?able) (user|recipient|address)"
    r"|(user|recipient) (is )?(unknown|not found)|recipient address rejected|mailbox|over quota"
)


def is_about_recipient(answer: str) -> bool:
    """True only if the answer clearly says so, because blaming an address stops that person's mail."""
    # Remove addresses first, since one could contain any of the words or codes that we look for.
    words = re.sub(r"\S*@\S*", "", answer.lower())
    status = _status(words)
    if status in SENDER_STATUSES or status.startswith(POLICY) or "sender address" in words:
        return False
    if status in RECIPIENT_STATUSES:
        return True
    return bool(RECIPIENT_WORDS.search(words)) and not SITE_WORDS.search(words)


def is_about_sender(answer: str) -> bool:
    """Whether every other mail would get the same answer."""
    return _status(answer) in SENDER_STATUSES


def _status(answer: str) -> str:
    """The first specific status code. A bounce may give the generic 5.0.0, and then quote the real one."""
    return next((status for status in STATUS.findall(answer) if status != "0.0"), "")
