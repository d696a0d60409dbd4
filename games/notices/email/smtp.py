"""Hands mail to the SMTP server: says whose fault a failure is, and lets a dead server tie up few threads."""

import logging
import smtplib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from games.domain.text import one_line
from games.notices.email import blame
from games.notices.outbound import pool

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=10)
# Short, so that mail flows again within a minute of the server's return.
LONGEST_REST = timedelta(minutes=1)
HEAD_START = timedelta(seconds=15)
GIVE_UP_AFTER = timedelta(days=3)
OUTAGE = "mail:outage"
TROUBLE = "mail:trouble"
TROUBLE_SHOWN_FOR = timedelta(days=1)
UNANSWERED = "The server took the whole mail, and did not say whether it would deliver it."
# The server is closing, or wants a login: neither is the recipient's doing.
SERVER_CODES = (421, 530)


class Blame(Enum):
    SERVER = auto()
    # The recipient's side says "not now", or "never".
    DEFERRED = auto()
    REFUSED = auto()
    # A fault of our own in writing the mail.
    COMPOSING = auto()
    # The server would not take this mail, for a reason that is not about its recipient.
    SITE = auto()


class UnansweredError(smtplib.SMTPServerDisconnected):
    """The line went dead after the mail's final dot, so the server most likely has it."""


@dataclass(frozen=True)
class Failure:
    blame: Blame
    reason: str
    # The line went dead partway, so the server may have the mail after all.
    maybe_sent: bool = False
    # In an outage everything is tried again at one time, so that what has piled up can share a mail.
    rest_until: datetime | None = None

    def worth_retrying(self, attempts: int, age: timedelta) -> bool:
        """A mail that the server took without answering is repeated once at most."""
        if self.blame is Blame.REFUSED or (self.reason == UNANSWERED and attempts):
            return False
        return age < GIVE_UP_AFTER

    def retry_at(self, now: datetime, attempts: int) -> datetime:
        if self.rest_until is None:
            return now + _back_off(attempts, LONGEST_RETRY)
        # A mail that cut the line goes last, in case it does so every time.
        return self.rest_until + (HEAD_START if self.maybe_sent else timedelta(0))


def send(write: Callable[[], EmailMessage]) -> Failure | None:
    """Writes and sends one mail, unless the server is being given a rest. None means that it was taken."""
    outage: tuple[int, Failure] | None = cache.get(OUTAGE)
    if outage and outage[1].rest_until and timezone.now() < outage[1].rest_until:
        return Failure(Blame.SERVER, outage[1].reason, rest_until=outage[1].rest_until)
    try:
        failure = send_now(write())
    except Exception as error:
        # By its type alone, as a message could name a card.
        failure = Failure(Blame.COMPOSING, type(error).__name__)
    if failure and failure.blame in (Blame.REFUSED, Blame.DEFERRED):
        logger.warning("A mail was not sent: %s", failure.reason)
    elif failure:
        tell_operator(failure.reason)
    if failure and failure.blame is Blame.SERVER:
        strikes = outage[0] if outage else 0
        rest_until = timezone.now() + _back_off(strikes, LONGEST_REST)
        failure = Failure(Blame.SERVER, failure.reason, failure.maybe_sent, rest_until)
        cache.set(OUTAGE, (strikes + 1, failure), timeout=3600)
    elif outage:
        cache.delete(OUTAGE)
    return failure


def tell_operator(reason: str) -> None:
    """Mail cannot carry this news, so it goes to the log and to the top of the operators' pages."""
    logger.warning("A mail was not sent: %s (its address is not blamed)", reason)
    cache.set(TROUBLE, (timezone.now(), reason), timeout=TROUBLE_SHOWN_FOR.total_seconds())


def latest_trouble() -> tuple[datetime, str] | None:
    """When and why mail last failed through no fault of an address, if it has lately."""
    trouble: tuple[datetime, str] | None = cache.get(TROUBLE)
    return trouble


def send_now(message: EmailMessage) -> Failure | None:
    pool.release_connection()
    connection, opened = get_connection(), False
    try:
        connection.open()
        opened = True
        connection.send_messages([message])
    except OSError as error:
        return _failure(error) if opened else Failure(Blame.SERVER, _reason(error))
    finally:
        # The mail's fate is settled, however the server takes its leave.
        with suppress(OSError):
            connection.close()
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
