"""Why the site switched a webhook off. Rows store a code, and the words are chosen when they are read."""

from enum import StrEnum


class OffReason(StrEnum):
    NO_ACCESS = "no_access"
    GONE = "gone"
    GONE_AT_DISCORD = "gone_at_discord"
    FAILING = "failing"


_SENTENCES: dict[str, str] = {
    OffReason.NO_ACCESS: "The app that added it no longer has access.",
    OffReason.GONE: "It answered 410 Gone.",
    OffReason.GONE_AT_DISCORD: "Discord says that it no longer exists.",
    OffReason.FAILING: "Every delivery has failed for over two days.",
}
# Earlier versions stored these words instead of a code. Never reword them.
_OLD_WORDS = {
    "the app that added it no longer has access": OffReason.NO_ACCESS,
    "it answered 410 Gone": OffReason.GONE,
    "Discord says that it no longer exists": OffReason.GONE_AT_DISCORD,
    "every delivery has failed for over two days": OffReason.FAILING,
}


def sentence(stored: str) -> str:
    """The words for a webhook's `off_reason`."""
    return _SENTENCES.get(_OLD_WORDS.get(stored, stored), stored)


def notice_detail(reason: str, host: str) -> str:
    """What a notice stores. It keeps the host, because the webhook may be deleted before it is read."""
    return f"{reason} {host[:100]}"


def notice_text(detail: str) -> str:
    """The words for a notice's `detail`. Earlier versions stored the words themselves."""
    code, _, host = detail.partition(" ")
    return f"Your webhook to {host} was switched off. {_SENTENCES[code]}" if code in _SENTENCES else detail
