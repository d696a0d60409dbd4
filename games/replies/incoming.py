"""Reads the bytes of a mail that has arrived. Anybody can send anything, so nothing here raises."""

import email
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from email.utils import getaddresses

from games.domain.text import one_line
from games.replies import quoting

# Text comes before attachments, so the start of a larger mail is enough.
MOST_BYTES = 1_000_000
LONGEST_HEADER = 4000
RECIPIENT_HEADERS = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
# A header, and the values of it that show that no person wrote this mail.
AUTOMATIC = {
    "Auto-Submitted": r"(?!no\b)",
    "Precedence": r"bulk|junk|list|auto.?reply",
    "Return-Path": r"<>",
    "From": r".*\b(mailer-daemon|postmaster)@",
    "Content-Type": r"multipart/report",
    "Subject": r"auto(matic)?[ -]?(reply|response)|auto:|out of (the )?office|undeliver",
    "X-Autoreply": "",
    "X-Autorespond": "",
    "X-Failed-Recipients": "",
    "List-Id": "",
}
# Mail programs that declare one of these charsets often use the larger one that it maps to.
WIDER_CHARSETS = {"iso-8859-1": "cp1252", "us-ascii": "utf-8", "gb2312": "gb18030", "ks_c_5601-1987": "cp949"}


@dataclass(frozen=True)
class Incoming:
    # In lower case. Empty unless the mail has exactly one sender.
    sender: str = ""
    recipients: str = ""
    message_id: str = ""
    date: str = ""
    automatic: bool = False
    lines: tuple[str, ...] = ()
    # In a report of failed delivery: the address, and why.
    bounced: tuple[str, str] | None = None
    # Also in such a report: its status code, and what it quotes of the mail that failed.
    bounce_status: str = ""
    returned: str = ""


def read(raw: bytes) -> Incoming:
    try:
        return _read(email.message_from_bytes(raw[:MOST_BYTES]))
    except (RecursionError, ValueError, LookupError, TypeError):
        # The standard parser fails on parts nested a thousand deep, and on some broken parameters.
        return Incoming()


def _read(message: Message) -> Incoming:
    senders = [address for _, address in getaddresses([_header(message, "From")]) if "@" in address]
    message_id = re.search(r"<[!-;=?-~]{1,200}>", _header(message, "Message-ID"))
    report = _failure_report(message)
    return Incoming(
        sender=senders[0].lower() if len(senders) == 1 else "",
        recipients=" ".join(_header(message, name) for name in RECIPIENT_HEADERS),
        message_id=message_id[0] if message_id else "",
        date=_header(message, "Date"),
        automatic=_is_automatic(message),
        lines=tuple(_written(message)),
        bounced=None if report is None else _bounced(report),
        bounce_status="" if report is None else _header(report, "Status"),
        returned="" if report is None else _returned(message),
    )


def _header(message: Message, name: str) -> str:
    return one_line(", ".join(map(str, message.get_all(name, []))), LONGEST_HEADER)


def _is_automatic(message: Message) -> bool:
    return any(
        name in message and re.match(pattern, _header(message, name), re.IGNORECASE)
        for name, pattern in AUTOMATIC.items()
    )


def _written(message: Message) -> list[str]:
    """The player's own lines, from the plain text part, or from the HTML if that is empty or garbled."""
    plain = quoting.own_lines(_text(message, "text/plain"))
    html = quoting.own_lines(quoting.html_as_text(_text(message, "text/html")))
    # Samsung's mail app joins lines in the plain text, as in "7Sent from my Galaxy".
    glued = bool(plain and html) and re.match(rf"{re.escape(html[0])}[^\W\d]", plain[0])
    return html if glued or not plain else plain


def _text(message: Message, kind: str) -> str:
    # Apple Mail cuts its text into several parts around a picture.
    return "\n".join(_decoded(part) for part in _own_parts(message) if part.get_content_type() == kind)


def _own_parts(part: Message) -> Iterator[Message]:
    """The mail's parts, without attachments or the contents of a forwarded mail."""
    if part.get_content_disposition() == "attachment":
        return
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _own_parts(inner)
    else:
        yield part


def _decoded(part: Message) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    charset = part.get_content_charset("utf-8")
    try:
        return payload.decode(WIDER_CHARSETS.get(charset, charset), errors="replace")
    except (LookupError, ValueError):
        return payload.decode(errors="replace")


def _failure_report(message: Message) -> Message | None:
    """The block of a delivery status notification (RFC 3464) that says that delivery was given up."""
    if message.get_content_type() != "multipart/report":
        return None
    failed = (block for block in message.walk() if _header(block, "Action").lower().startswith("failed"))
    return next(failed, None)


def _bounced(report: Message) -> tuple[str, str]:
    address = _header(report, "Original-Recipient") or _header(report, "Final-Recipient")
    reason = _header(report, "Diagnostic-Code").split(";", 1)[-1] or _header(report, "Status")
    return address.split(";", 1)[-1].strip(" <>").lower(), one_line(reason)


def _returned(message: Message) -> str:
    """What a bounce quotes of the failed mail, which is either attached whole or given as text."""
    return "\n".join(
        f"{_header(part, 'X-Kingpost-Mail')} {_header(part, 'Message-ID')} {_decoded(part)}"
        for part in message.walk()
    )
