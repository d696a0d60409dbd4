import contextlib
import smtplib
from datetime import timedelta
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.models import Notice, Seat
from games.notices.email.delivery import send_due
from games.services.opening import lobby
from games.services.playing import play
from games.store import mail_addresses
from tests.cast import make_user, move, open_table, start_table
from tests.games.notices.email.outbox import SEND, letters, prefer, tags


class Crash(BaseException):
    pass


def refusing(user, code, words=b"No such user"):
    return mock.patch(SEND, side_effect=smtplib.SMTPRecipientsRefused({user.email: (code, words)}))


def fate(kind="your_turn"):
    return Notice.objects.get(kind=kind, user__username="north").mail


@pytest.fixture
def use_smtp(settings):
    def use(port):
        settings.EMAIL_BACKEND = "config.backends.mail.SMTPBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port

    return use


def test_an_invitation_goes_at_once_with_its_link(wait, north, east):
    table = open_table("jocasta", north, east)
    wait(seconds=0)
    [letter] = letters(east)
    assert "north invites you" in letter.body
    assert table.url in letter.body


def test_a_withdrawn_invitation_is_not_sent(wait, north, east):
    lobby.cancel(open_table("jocasta", north, east).id, north)
    wait(seconds=0)
    assert "You are invited" not in tags(east)


def test_turn_mail_waits_and_then_goes_once(wait, north, east):
    start_table("john-o-groats", north, east)
    wait(seconds=299)
    assert not mail.outbox
    wait(seconds=1)
    wait(seconds=600)
    assert tags(north) == ["Your turn"]


def test_turn_mail_is_dropped_if_the_player_moves_first(wait, north, east):
    move(start_table("john-o-groats", north, east), north)
    wait(seconds=300)
    assert (tags(north), tags(east)) == ([], ["Your turn"])


def test_a_turn_that_will_play_itself_is_not_mailed(wait, north, east):
    start_table("john-o-groats", north, east)
    Seat.objects.filter(user=north).update(autoplay_at=timezone.now() + timedelta(hours=1))
    wait(seconds=300)
    assert (fate(), mail.outbox) == ("stale", [])


@pytest.mark.parametrize("who", ["unverified", "guest", "bot account"])
def test_some_people_cannot_be_mailed(wait, east, who):
    north = make_user("north", verified=who != "unverified")
    start_table("john-o-groats", north, east)
    prefer(north, is_guest=who == "guest", owner=east if who == "bot account" else None)
    wait(seconds=300)
    assert (mail_addresses.can_be_mailed(north), fate(), mail.outbox) == (False, "no_address", [])


def test_turns_that_fall_due_together_share_one_mail_of_links(wait, north, east):
    tables = [start_table("suit-game", north, east) for _ in range(15)]
    wait(seconds=300)
    [letter] = letters(north)
    assert letter.subject == "Your turn at 15 tables"
    assert all(table.url in letter.body for table in tables)
    assert "The position" not in letter.body
    assert "References" not in letter.extra_headers


def test_a_turn_mail_takes_with_it_the_turns_that_are_not_yet_due(wait, north, east):
    for _ in range(10):
        start_table("john-o-groats", north, east)
        wait(seconds=2)
    wait(seconds=280)
    assert tags(north) == ["Your turn at 10 tables"]
    wait(minutes=10)
    assert len(letters(north)) == 1


def test_an_invitation_and_a_result_are_not_lost_among_turns(wait, time_machine, north, east):
    tables = [start_table("john-o-groats", north, east) for _ in range(3)]
    time_machine.shift(300)
    open_table("jocasta", east, north)
    play.resign(tables[0].id, east)
    wait(seconds=0)
    assert sorted(tags(north)) == ["Game over", "You are invited", "Your turn at 2 tables"]
    assert "north won" in letters(east)[0].body


def test_after_an_outage_open_turns_are_mailed_once_within_a_minute(wait, north, east):
    moved = start_table("john-o-groats", north, east)
    with mock.patch(SEND, side_effect=ConnectionRefusedError):
        for _ in range(3):
            start_table("john-o-groats", north, east)
            for _ in range(4):
                wait(hours=1)
        move(moved, north)
        wait(minutes=10)
    wait(minutes=1)
    assert (tags(north), tags(east)) == (["Your turn at 3 tables"], ["Your turn"])
    wait(minutes=10)
    assert len(mail.outbox) == 2
    assert mail_addresses.can_be_mailed(north)


def test_a_dead_server_is_tried_once_for_everybody(wait, north, east):
    start_table("suit-game", north, east)
    with mock.patch(SEND, side_effect=ConnectionRefusedError) as send:
        wait(seconds=300)
    assert send.call_count == 1


@pytest.mark.parametrize("fault", [Crash, smtplib.SMTPServerDisconnected])
def test_a_mail_that_may_have_gone_is_repeated_with_its_message_id(wait, time_machine, north, east, fault):
    start_table("john-o-groats", north, east)
    time_machine.shift(300)
    with mock.patch(SEND, side_effect=fault) as send, contextlib.suppress(Crash):
        send_due(north.pk)
    start_table("john-o-groats", north, east)
    wait(seconds=300)
    first, second = (letter.extra_headers["Message-ID"] for letter in mail.outbox)
    assert first == send.call_args.args[0][0].extra_headers["Message-ID"] != second


def test_a_mail_that_is_being_sent_is_left_alone_by_other_workers(wait, north, east):
    start_table("john-o-groats", north, east)
    with mock.patch(SEND, side_effect=lambda messages: send_due(north.pk)) as send:
        wait(seconds=300)
    assert (send.call_count, fate()) == (1, "sent")


@pytest.mark.parametrize("cutting", ["north", "east"])
def test_a_mail_that_always_cuts_the_line_holds_up_no_other(wait, north, east, cutting):
    cutter, other = (north, east) if cutting == "north" else (east, north)

    def send(messages):
        if messages[0].to == [cutter.email]:
            raise smtplib.SMTPServerDisconnected
        mail.outbox.extend(messages)

    start_table("suit-game", north, east)
    with mock.patch(SEND, side_effect=send):
        wait(seconds=300)
        retry = dict(Notice.objects.filter(kind="your_turn").values_list("user", "mail_due_at"))
        # Already sent, or strictly first: a tie would be settled by the order of the rows.
        assert retry[other.pk] is None or retry[other.pk] < retry[cutter.pk]
        wait(seconds=10)
    assert tags(other) == ["Your turn"]


def test_a_deferred_mail_backs_off(wait, north, east):
    start_table("john-o-groats", north, east)
    with refusing(north, 451) as send:
        wait(seconds=300)
        for _ in range(8):
            wait(seconds=5)
    assert (send.call_count, fate()) == (4, "pending")


@pytest.mark.parametrize(
    ("fault", "address_is_blamed"),
    [
        (smtplib.SMTPDataError(452, b"4.2.2 Full"), True),
        (ConnectionRefusedError(), False),
        (KeyError(), False),
    ],
)
def test_nothing_stays_pending_for_ever(wait, north, east, fault, address_is_blamed):
    start_table("john-o-groats", north, east, clock=None)
    with mock.patch(SEND, side_effect=fault):
        wait(seconds=300)
        wait(days=3)
    assert (fate(), mail_addresses.can_be_mailed(north)) == ("failed", not address_is_blamed)


def test_a_refusal_stops_mail_and_is_shown_until_the_address_changes(wait, client, north, east):
    start_table("john-o-groats", north, east)
    with refusing(north, 550, b"<b>No such user\x00"):
        wait(seconds=300)
    start_table("john-o-groats", north, east)
    wait(seconds=300)
    assert not mail.outbox
    assert [(row.address.user, row.reason) for row in mail_addresses.failing()] == [
        (north, "550 <b>No such user")
    ]
    client.force_login(north)
    assert "Mail is not reaching you" in client.get("/").text
    assert "550 &lt;b&gt;No such user" in client.get("/accounts/settings/mail/").text

    EmailAddress.objects.create(user=north, email="new@example.org", verified=True).set_as_primary()
    assert mail_addresses.can_be_mailed(north)
    assert "Mail is not reaching you" not in client.get("/").text


def test_a_player_can_try_a_failing_address_again(client, north, django_assert_num_queries):
    mail_addresses.record_failure(north, north.email, "550 No")
    with django_assert_num_queries(1):
        assert not mail_addresses.can_be_mailed(north)
    client.force_login(north)
    client.post("/accounts/settings/mail/try-again/")
    assert mail_addresses.can_be_mailed(north)


def test_a_server_that_wants_a_login_is_not_the_players_fault(wait, north, east):
    start_table("john-o-groats", north, east)
    with refusing(north, 530, b"Authentication required"):
        wait(seconds=300)
    assert (fate(), mail_addresses.can_be_mailed(north)) == ("pending", True)


def test_mail_crosses_a_real_smtp_outage_with_its_headers_whole(wait, smtp, use_smtp, north, east):
    use_smtp(smtp.port)
    smtp.stop()
    start_table("john-o-groats", north, east)
    wait(seconds=300)
    assert fate() == "pending"
    smtp.start()
    wait(seconds=60)
    [message] = smtp.messages
    assert [part.get_content_type() for part in message.iter_parts()] == ["text/plain", "text/html"]
    assert dict(message.raw_items())["List-Unsubscribe"].strip().startswith("<http://127.0.0.1:8000/")
    assert (message["Auto-Submitted"], fate()) == ("auto-generated", "sent")


def test_testmail_says_whether_the_server_took_it(smtp, use_smtp, capsys):
    use_smtp(smtp.port)
    call_command("testmail", "owner@example.org")
    assert len(smtp.to("owner@example.org")) == 1
    assert "took the mail" in capsys.readouterr().out
    with pytest.raises(CommandError, match="not an email address"):
        call_command("testmail", "owner@example.org\nBcc: stranger@example.org")
    smtp.stop()
    with pytest.raises(CommandError, match=r"refused.*Check EMAIL_URL"):
        call_command("testmail", "owner@example.org")
