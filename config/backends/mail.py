"""The two mail backends: files in the data folder, and SMTP. Neither reveals this machine's name."""

import smtplib
import sys
import uuid
from collections.abc import Sequence
from datetime import UTC, datetime
from email.utils import make_msgid

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.utils import DNS_NAME

from config.data_folder import write_whole
from games.notices.email.smtp import UnansweredError

# RFC 5321, 4.5.3.2.6: a server may take this long over a mail that it has, and giving up sooner doubles it.
FINAL_ANSWER_SECONDS = 600.0
SEND_THE_TEXT = 354


def _identify(message: EmailMessage) -> None:
    if not any(name.lower() == "message-id" for name in message.extra_headers):
        message.extra_headers["Message-ID"] = make_msgid(domain=settings.KINGPOST_MAIL_DOMAIN)


class _PatientSMTP(smtplib.SMTP):
    """Waits longer for the answer to a mail's final dot than for any other."""

    _last_code = 0

    def getreply(self) -> tuple[int, bytes]:
        reply = self._final_answer() if self._last_code == SEND_THE_TEXT else super().getreply()
        self._last_code = reply[0]
        return reply

    def _final_answer(self) -> tuple[int, bytes]:
        self._last_code = 0
        if self.sock:
            self.sock.settimeout(FINAL_ANSWER_SECONDS)
        try:
            return super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            raise UnansweredError(*error.args) from error
        finally:
            if self.sock:
                self.sock.settimeout(self.timeout)


class _PatientSMTPOverTLS(_PatientSMTP, smtplib.SMTP_SSL):
    pass


class SMTPBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _PatientSMTPOverTLS if self.use_ssl else _PatientSMTP

    def open(self) -> bool | None:
        # The greeting's name ends up in Received headers, and Django has no setting for it.
        DNS_NAME._fqdn = settings.KINGPOST_MAIL_DOMAIN
        return super().open()

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            _identify(message)
        return super().send_messages(email_messages)


class FolderBackend(BaseEmailBackend):
    """Saves each message as an .eml file, and shows its text on the console."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            for message in email_messages:
                _identify(message)
                _save(message)
        except OSError:
            if not self.fail_silently:
                raise
            return 0
        return len(email_messages)


def _save(message: EmailMessage) -> None:
    settings.EMAIL_FILE_PATH.mkdir(exist_ok=True)
    path = settings.EMAIL_FILE_PATH / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{uuid.uuid4().hex[:8]}.eml"
    write_whole(path, message.message().as_bytes(), durable=True)
    text = (
        f"--- Mail saved as {path}\nTo: {', '.join(message.to)}\nSubject: {message.subject}\n\n{message.body}"
    )
    # Players' text must not steer the operator's terminal.
    shown = "".join(character for character in text if character.isprintable() or character == "\n")
    try:
        sys.stdout.write(f"{shown.rstrip()}\n---\n")
        sys.stdout.flush()
    except (OSError, UnicodeError):
        # The mail is saved. Failing it for want of a console would only save it again.
        pass
