"""Collects replies from the operator's IMAP mailbox. A mail is marked as read once it has been dealt with."""

import imaplib
import logging
import ssl
import threading
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError
from imap_tools.consts import MailMessageFlags
from imap_tools.errors import ImapToolsError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted

from games.domain.text import one_line
from games.replies import incoming, receiving

logger = logging.getLogger(__name__)

TIMEOUT = 10
MOST_AT_ONCE = 200
_collecting = threading.Lock()


def collect() -> None:
    # One thread at a time, so that a server which hangs holds up nothing else.
    if not _collecting.acquire(blocking=False):
        return
    try:
        with _connect() as mailbox:
            for uid in mailbox.uids("UNSEEN")[:MOST_AT_ONCE]:
                _take(mailbox, uid)
    except (OSError, imaplib.IMAP4.error, ImapToolsError) as error:
        logger.warning("Replies could not be collected from the IMAP mailbox: %s", one_line(str(error)))
    finally:
        _collecting.release()


def _connect() -> BaseMailBox:
    url = urlsplit(settings.KINGPOST_IMAP_URL)
    mailbox: BaseMailBox
    # Without a context of ours, imaplib would not check the server's certificate.
    if url.scheme == "imap+ssl":
        mailbox = MailBox(url.hostname, url.port or 993, TIMEOUT, ssl_context=ssl.create_default_context())
    elif url.scheme == "imap+tls":
        mailbox = MailBoxStartTls(url.hostname, url.port or 143, TIMEOUT, ssl.create_default_context())
    else:
        mailbox = MailBoxUnencrypted(url.hostname, url.port or 143, TIMEOUT)
    user, password, folder = (unquote(part or "") for part in (url.username, url.password, url.path[1:]))
    log_in = mailbox.login if (user + password).isascii() else mailbox.login_utf8
    try:
        return log_in(user, password, folder or "INBOX")
    except Exception:
        mailbox.client.shutdown()
        raise


def _take(mailbox: BaseMailBox, uid: str) -> None:
    # The library's own fetch would download and parse a mail of any size.
    _, parts = mailbox.client.uid("FETCH", uid, f"(BODY.PEEK[]<0.{incoming.MOST_BYTES}>)")
    raw = next((part[1] for part in parts if isinstance(part, tuple)), None)
    if raw is None:
        return
    flags = [MailMessageFlags.SEEN]
    try:
        receiving.receive(raw)
    except (OperationalError, InterfaceError):
        # The database is unavailable. Leave the mail unread, so that the next poll tries it again.
        raise
    except Exception as error:
        logger.error("Mail %s in the IMAP mailbox failed, and is flagged: %s", uid, type(error).__name__)
        flags.append(MailMessageFlags.FLAGGED)
    # The library's own flag() also expunges, which would destroy mail that a person had marked as deleted.
    status, _ = mailbox.client.uid("STORE", uid, "+FLAGS", f"({' '.join(flags)})")
    if status != "OK":
        raise imaplib.IMAP4.error(f"Mail {uid} could not be marked as read.")
