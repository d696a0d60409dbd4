import smtplib
from unittest import mock

import pytest
from django.core import mail

from games.models import Notice
from games.services import lobby, play
from tests.cast import make_user, move, open_table, start_table

SEND = "django.core.mail.backends.locmem.EmailBackend.send_messages"


class Crash(BaseException):
    pass


def subjects(user):
    return [letter.subject for letter in mail.outbox if letter.to == [user.email]]


def test_an_invitation_goes_at_once_with_its_link(wait, north, east):
    table = open_table("jocasta", north, east)
    wait(seconds=0)
    [letter] = mail.outbox
    assert letter.to == [east.email]
    assert "north invites you" in letter.body
    assert table.url in letter.body


def test_a_withdrawn_invitation_is_not_sent(wait, north, east):
    lobby.cancel(open_table("jocasta", north, east).id, north)
    wait(seconds=0)
    assert not any("invited" in subject for subject in subjects(east))


def test_turn_mail_waits_and_then_goes_once(wait, north, east):
    table = start_table("john-o-groats", north, east)
    wait(seconds=299)
    assert not mail.outbox
    wait(seconds=1)
    wait(seconds=600)
    [letter] = mail.outbox
    assert "Your turn" in letter.subject
    assert table.url in letter.body


def test_turn_mail_is_dropped_if_the_player_moves_first(wait, north, east):
    move(start_table("john-o-groats", north, east), north)
    wait(seconds=300)
    assert (len(subjects(north)), len(subjects(east))) == (0, 1)


def test_turn_mail_tells_what_happened_and_the_deadline_in_my_zone(wait, north, east):
    east.time_zone = "Asia/Tokyo"
    east.save()
    move(start_table("john-o-groats", north, east), north)
    wait(seconds=300)
    assert "north rolled" in mail.outbox[0].body
    assert "18:00 JST" in mail.outbox[0].body


def test_an_unverified_address_gets_no_game_mail(wait, east):
    start_table("john-o-groats", make_user("north", verified=False), east)
    wait(seconds=300)
    assert not mail.outbox


def test_everyone_hears_the_result(wait, north, east):
    play.resign(start_table("jocasta", north, east).id, north)
    wait(seconds=0)
    assert ["east won" in letter.body for letter in mail.outbox] == [True, True]


def test_after_an_outage_only_open_turns_are_mailed_once_each(wait, north, east):
    table = start_table("john-o-groats", north, east)
    with mock.patch(SEND, side_effect=ConnectionRefusedError):
        wait(minutes=10)
        move(table, north)
        wait(minutes=10)
    wait(minutes=10)
    wait(minutes=10)
    assert (len(subjects(north)), len(subjects(east))) == (0, 1)


def test_a_crash_while_sending_repeats_the_mail_with_its_message_id(wait, north, east):
    start_table("john-o-groats", north, east)
    with mock.patch(SEND, side_effect=Crash) as send, pytest.raises(Crash):
        wait(seconds=300)
    wait(seconds=25)
    assert mail.outbox[0].message()["Message-ID"] == send.call_args.args[0][0].message()["Message-ID"]


def test_a_refused_address_is_not_tried_again(wait, north, east):
    start_table("john-o-groats", north, east)
    with mock.patch(SEND, side_effect=smtplib.SMTPRecipientsRefused({north.email: (550, b"No such user")})):
        wait(seconds=300)
    notice = Notice.objects.get(kind="your_turn")
    assert (notice.mail, notice.mail_due_at) == ("failed", None)
    assert "No such user" in notice.mail_error
