"""Sends mail over SMTP, classifies each failure, and backs off while the server is down."""

import logging
import smtplib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from games.domain.text import one_line
from games.notices.email import blame, connections
from games.notices.outbound import pool

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=10)
# The longest back-off while the server is down. Short, so that mail flows soon after it returns.
LONGEST_REST = timedelta(minutes=1)
HEAD_START = timedelta(seconds=15)
GIVE_UP_AFTER = timedelta(days=3)
OUTAGE = "mail:outage"
TROUBLE = "mail:trouble"
TROUBLE_SHOWN_FOR = timedelta(days=1)
UNANSWERED = "The server took the whole mail, and did not say whether it would deliver it."
# 421 is "shutting down" and 530 is "log in first". Neither is the recipient's fault.
SERVER_CODES = (421, 530)


class Blame(Enum):
    SERVER = auto()
    # The recipient's address was rejected: for now (4xx), or for good (5xx).
    DEFERRED = auto()
    REFUSED = auto()
    # Our own code failed while it composed the mail.
    COMPOSING = auto()
    # The server would not take this mail, for a reason that is not about its recipient.
    SITE = auto()


class UnansweredError(smtplib.SMTPServerDisconnected):
    """The connection dropped after the whole mail was sent, so the server most likely has it."""


@dataclass(frozen=True)
class Failure:
    blame: Blame
    reason: str
    # The connection dropped partway, so the server may have the mail after all.
    maybe_sent: bool = False
    # When the back-off ends. All mail is retried then, so that notices which piled up can share a mail.
    rest_until: datetime | None = None

    def worth_retrying(self, attempts: int, age: timedelta) -> bool:
        """A mail that the server took without answering is repeated once at most."""
        if self.blame is Blame.REFUSED or (self.reason == UNANSWERED and attempts):
            return False
        return age < GIVE_UP_AFTER

    def retry_at(self, now: datetime, attempts: int) -> datetime:
        if self.rest_until is None:
            return now + _back_off(attempts, LONGEST_RETRY)
        # The mail that dropped the connection is retried last, so that it cannot keep blocking the others.
        return self.rest_until + (HEAD_START if self.maybe_sent else timedelta(0))


def send(write: Callable[[], EmailMessage]) -> Failure | None:
    """Compose and send one mail, unless we are backing off. Return None if the server accepted it."""
    outage: tuple[int, Failure] | None = cache.get(OUTAGE)
    if outage and outage[1].rest_until and timezone.now() < outage[1].rest_until:
        return Failure(Blame.SERVER, outage[1].reason, rest_until=outage[1].rest_until)
    try:
        failure = send_now(write())
    except Exception as error:
        # Keep only the error's type, because its message could name a hidden card.
        failure = Failure(Blame.COMPOSING, type(error).__name__)
    if failure and failure.blame in (Blame.REFUSED, Blame.DEFERRED):
        logger.warning("A mail was not sent: %s", failure.reason)
    elif failure:
        tell_operator(failure.reason)
    if failure and failure.blame is Blame.SERVER:
        failures = outage[0] if outage else 0
        rest_until = timezone.now() + _back_off(failures, LONGEST_REST)
        failure = Failure(Blame.SERVER, failure.reason, failure.maybe_sent, rest_until)
        cache.set(OUTAGE, (failures + 1, failure), timeout=3600)
    elif outage:
        cache.delete(OUTAGE)
    return failure


def tell_operator(reason: str) -> None:
    """Report a mail failure in the log and on the operators' pages, since it cannot be mailed."""
    logger.warning("A mail was not sent: %s (its address is not blamed)", reason)
    cache.set(TROUBLE, (timezone.now(), reason), timeout=TROUBLE_SHOWN_FOR.total_seconds())


def latest_trouble() -> tuple[datetime, str] | None:
    """The time and reason of the latest recent failure that was not a recipient's fault."""
    trouble: tuple[datetime, str] | None = cache.get(TROUBLE)
    return trouble


def send_now(message: EmailMessage) -> Failure | None:
    pool.release_connection()
    if kept := connections.take():
        failure = _send_on(kept, message)
        # Servers close a connection after a while, or after so many mails. That is no outage.
        if failure is None or failure.blame is not Blame.SERVER or failure.reason == UNANSWERED:
            return failure
    connection = get_connection()
    try:
        connection.open()
    except OSError as error:
        connections.close(connection)
        return Failure(Blame.SERVER, _reason(error))
    return _send_on(connection, message)


def _send_on(connection: BaseEmailBackend, message: EmailMessage) -> Failure | None:
    reusable = False
    try:
        connection.send_messages([message])
        reusable = pool.has_waiting(pool.MAIL)
    except OSError as error:
        return _failure(error)
    finally:
        (connections.keep if reusable else connections.close)(connection)
    return None


def _failure(error: OSError) -> Failure:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPDataError(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPDataError):
        reason = _reason(error)
        if error.smtp_code in SERVER_CODES or blame.is_about_sender(reason):
            return Failure(Blame.SERVER, reason)
        if blame.is_about_recipient(reason):
            return Failure(Blame.REFUSED if error.smtp_code >= 500 else Blame.DEFERRED, reason)
        return Failure(Blame.SITE, reason)
    if isinstance(error, UnansweredError):
        return Failure(Blame.SERVER, UNANSWERED, maybe_sent=True)
    cut_off = isinstance(error, smtplib.SMTPServerDisconnected | TimeoutError)
    return Failure(Blame.SERVER, _reason(error), maybe_sent=cut_off)


def _reason(error: OSError) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error
        return one_line(
            f"{error.smtp_code} {said.decode(errors='replace') if isinstance(said, bytes) else said}"
        )
    return one_line(str(error)) or type(error).__name__


def _back_off(attempts: int, longest: timedelta) -> timedelta:
    return min(FIRST_RETRY * (1 << min(attempts, 10)), longest)


def submit(work: Callable[[int], None], argument: int) -> None:
    """Run a job that sends mail in the outbound pool's mail lane."""
    pool.submit(pool.MAIL, work, argument)
