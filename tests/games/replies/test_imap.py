from unittest import mock

import pytest
from django.db import OperationalError

from games.replies import imap, receiving
from tests.cast import seen_by
from tests.games.notices.email.outbox import reply, tags
from tests.harness.dovecot import Dovecot


@pytest.fixture(scope="module")
def dovecot():
    server = Dovecot()
    try:
        server.start()
        yield server
    finally:
        server.remove()


@pytest.fixture
def inbox(dovecot, settings, turn):
    with dovecot.mailbox() as mailbox:
        settings.KINGPOST_IMAP_URL = dovecot.url()
        yield mailbox
        mailbox.delete(mailbox.uids())


def found(inbox, criteria):
    # A session learns of another's changes only between commands.
    inbox.client.noop()
    return inbox.uids(criteria)


def test_the_sweep_collects_plays_and_answers_replies(wait, inbox, turn, north):
    table, letter = turn
    move = reply(letter, "play K")
    for raw in (b"Subject: Buy now\n\n\xff", reply(letter, "which?"), move, move):
        inbox.append(raw)
    wait(seconds=30)
    assert not seen_by(table, north).my_turn
    assert tags(north) == ["Your turn", "No move made"]
    assert found(inbox, "UNSEEN") == []


@pytest.mark.parametrize("scheme", ["imap+ssl", "imap+tls"])
def test_an_encrypted_connection_needs_a_trusted_certificate(
    dovecot, inbox, turn, settings, monkeypatch, scheme
):
    settings.KINGPOST_IMAP_URL = dovecot.url(scheme)
    inbox.append(reply(turn[1], "1"))
    imap.collect()
    assert len(found(inbox, "UNSEEN")) == 1
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate))
    imap.collect()
    assert found(inbox, "UNSEEN") == []


def test_a_reply_waits_while_the_database_is_away_and_a_poisoned_one_is_set_aside(inbox, turn):
    inbox.append(reply(turn[1], "1"))
    with (
        mock.patch.object(receiving, "receive", side_effect=OperationalError),
        pytest.raises(OperationalError),
    ):
        imap.collect()
    assert len(found(inbox, "UNSEEN")) == 1
    with mock.patch.object(receiving, "receive", side_effect=KeyError):
        imap.collect()
    assert len(found(inbox, "SEEN FLAGGED")) == 1


def test_collecting_destroys_no_mail_that_a_person_marked_as_deleted(inbox, turn):
    inbox.append(b"Subject: Old\n\nKept", flag_set=["\\Seen", "\\Deleted"])
    inbox.append(reply(turn[1], "1"))
    imap.collect()
    assert (found(inbox, "UNSEEN"), len(found(inbox, "DELETED"))) == ([], 1)


def test_a_wrong_password_is_logged_without_the_password(dovecot, settings, caplog):
    settings.KINGPOST_IMAP_URL = dovecot.url(password="mistaken")
    imap.collect()
    assert "Authentication failed" in caplog.text
    assert "mistaken" not in caplog.text
