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

# RFC 5321, 4.5.3.2.6: a server may take this long to confirm a message that it has received in full. If we
# gave up sooner and retried, the message would be delivered twice.
FINAL_ANSWER_SECONDS = 600.0
SEND_THE_TEXT = 354


def _identify(message: EmailMessage) -> None:
    if not any(name.lower() == "message-id" for name in message.extra_headers):
        message.extra_headers["Message-ID"] = make_msgid(domain=settings.KINGPOST_MAIL_DOMAIN)


class _PatientSMTP(smtplib.SMTP):
    """Uses a longer timeout for the reply to the end of a message's data than for other replies."""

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
        # The host name sent in EHLO ends up in Received headers, and Django has no setting for it.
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
    # Strip control characters, so that text written by players cannot control the operator's terminal.
    shown = "".join(character for character in text if character.isprintable() or character == "\n")
    try:
        sys.stdout.write(f"{shown.rstrip()}\n---\n")
        sys.stdout.flush()
    except (OSError, UnicodeError):
        # The mail is already saved. Raising because the console is unusable would cause a retry and a second
        # copy.
        pass
