"""Reads a mail server's refusal, in an SMTP answer or a bounce, to see whom it is about."""

import re

# An enhanced status code (RFC 3463), less its class: "1.1" of "5.1.1".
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
    """True only if the answer says so. A doubtful one is false, since blame stops a person's mail."""
    # An address may hold any word or number.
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
    """The first that says anything: a bounce may give 5.0.0, and then quote the real one."""
    return next((status for status in STATUS.findall(answer) if status != "0.0"), "")
