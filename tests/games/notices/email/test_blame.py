"""Whose fault a refusal is, and a server that is slow after a mail's final dot."""

import asyncio
import smtplib
import threading
from unittest import mock

import pytest

from games.models import Notice
from games.notices.email import blame, leases, mail_status
from games.store import mail_addresses
from tests.cast import start_table
from tests.games.notices.email.outbox import SEND, prefer, tags

ABOUT_THE_SITE = [
    "550 5.4.5 Daily user sending limit exceeded.",
    "550 5.1.0 <games@example.org>: Sender address rejected: User unknown in local recipient table",
    "450 4.1.8 <games@example.org>: Sender address rejected: Domain not found",
    "554 5.7.1 <mailbox@example.org>: Relay access denied",
    "554 Message rejected: Email address is not verified.",
    "550 Sender verify failed",
    "550 Mailbox unavailable: 5.1.1.9 is on a blocklist",
    "550 No",
]
ABOUT_THE_RECIPIENT = [
    "550 5.1.1 <sender@example.org>: Recipient address rejected: User unknown in relay recipient table",
    "550 5.4.1 Recipient address rejected: Access denied.",
    "5.0.0 550-5.2.1 The account is disabled",
    "550 Requested action not taken: mailbox unavailable",
]


def test_only_an_answer_about_the_recipient_blames_the_address():
    answers = ABOUT_THE_SITE + ABOUT_THE_RECIPIENT
    assert list(filter(blame.is_about_recipient, answers)) == ABOUT_THE_RECIPIENT


@pytest.mark.parametrize(
    "fault",
    [
        smtplib.SMTPDataError(550, b"5.4.5 Refused for today"),
        smtplib.SMTPRecipientsRefused({"north@example.org": (553, b"5.7.1 Refused sender")}),
        smtplib.SMTPSenderRefused(550, b"Refused", "games@example.org"),
    ],
)
def test_a_refusal_of_the_site_is_retried_and_shown_to_the_operator(wait, client, north, east, fault):
    start_table("john-o-groats", north, east)
    with mock.patch(SEND, side_effect=fault):
        wait(minutes=5)
        wait(minutes=5)
    client.force_login(east)
    assert "Refused" not in client.get("/").text
    prefer(east, is_staff=True)
    assert "Refused" in client.get("/").text
    wait(minutes=10)
    assert (tags(north), mail_addresses.can_be_mailed(north)) == (["Your turn"], True)


@pytest.fixture
def server(smtp, settings, wait, north, east):
    """A real SMTP server, and a turn that is about to be mailed through it."""
    settings.EMAIL_BACKEND = "config.backends.mail.SMTPBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    start_table("john-o-groats", north, east)
    return smtp


def answer_with(server, monkeypatch, handler):
    # Each connection looks up its handlers as it opens.
    monkeypatch.setattr(server, "handle_DATA", handler)


def test_the_final_dot_is_given_longer_than_any_other_answer(wait, server, monkeypatch):
    send = smtplib.SMTP.send

    def send_and_lose_patience(self, text):
        send(self, text)
        if isinstance(text, bytes) and text.endswith(b"\r\n.\r\n"):
            self.sock.settimeout(0.01)

    async def take_slowly(connection, session, envelope):
        server.messages.append(envelope.content)
        await asyncio.sleep(0.2)
        return "250 OK"

    monkeypatch.setattr(smtplib.SMTP, "send", send_and_lose_patience)
    answer_with(server, monkeypatch, take_slowly)
    for _ in range(3):
        wait(minutes=5)
    assert (len(server.messages), Notice.objects.get(kind="your_turn").mail) == (1, "sent")


def test_a_mail_that_is_never_acknowledged_is_repeated_once(wait, server, monkeypatch, north):
    async def take_and_hang_up(connection, session, envelope):
        server.messages.append(envelope.content)
        connection.transport.close()
        return "250 Too late"

    answer_with(server, monkeypatch, take_and_hang_up)
    wait(minutes=5)
    with mock.patch("config.backends.mail.SMTPBackend.open", side_effect=ConnectionRefusedError):
        wait(minutes=5)
    for _ in range(5):
        wait(minutes=5)
    notice = Notice.objects.get(kind="your_turn")
    assert [notice.mail_key.encode() in raw for raw in server.messages] == [True, True]
    assert (len(notice.mail_key), notice.mail, mail_addresses.can_be_mailed(north)) == (32, "failed", True)


def test_a_lease_is_renewed_for_as_long_as_the_server_takes(wait, monkeypatch, north, east):
    renewed, update = threading.Semaphore(0), mail_status.update

    def count_renewals(notices, **fields):
        return renewed.release() if fields.get("mail_leased_until") else update(notices, **fields)

    def send_slowly(messages):
        assert all(renewed.acquire(timeout=30) for _ in range(3))

    start_table("john-o-groats", north, east)
    monkeypatch.setattr(leases, "RENEW_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(mail_status, "update", count_renewals)
    with mock.patch(SEND, side_effect=send_slowly):
        wait(minutes=5)
    assert Notice.objects.get(kind="your_turn").mail == "sent"
