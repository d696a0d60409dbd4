import io
import re
from unittest import mock

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.db import OperationalError

from games.models import Entry, Notice, Seat
from games.replies import receiving
from games.replies.receiving import Disposition, receive
from games.services.playing import play
from games.store import mail_addresses
from tests.cast import move, seen_by, start_table
from tests.games.notices.email.outbox import SEND, letters, reply, tags


def moves(table):
    return list(
        Entry.objects.filter(table=table, kind="move").order_by("number").values_list("move", flat=True)
    )


def bounce(message_id, address, status="5.1.1", said="550 No such user"):
    return (
        "From: MAILER-DAEMON@example.org\nContent-Type: multipart/report; boundary=b\n\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {address}\nAction: failed\nStatus: {status}\n"
        f"Diagnostic-Code: smtp; {said}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {message_id}\n--b--\n"
    ).encode()


@pytest.mark.parametrize("text", ["12", "PLAY q"])
def test_a_reply_plays_its_move_and_needs_no_answer(wait, turn, north, text):
    table, letter = turn
    assert "12. Play the Queen [play Q]" in letter.body
    assert receive(reply(letter, text)) is Disposition.PLAYED
    wait(minutes=1)
    assert (moves(table), tags(north)) == (["play Q"], ["Your turn"])


def test_the_longest_reply_address_fits_and_survives_any_case(settings, wait, north, east):
    settings.KINGPOST_REPLY_ADDRESS = f"{'a' * 21}@example.org"
    start_table("suit-game", north, east)
    wait(minutes=5)
    [letter] = letters(north)
    address = letter.reply_to[0]
    assert (len(address.partition("@")[0]), address) == (64, address.lower())
    assert receive(reply(letter, "1", To=address.upper(), From="N <NORTH@example.org>")) is Disposition.PLAYED


def test_no_changed_token_is_accepted(turn):
    table, letter = turn
    address = letter.reply_to[0]
    for at in range(len("play+"), address.index("@")):
        other = {"0": "1", "a": "b"}.get(address[at], "a")
        assert (
            receive(reply(letter, "1", To=address[:at] + other + address[at + 1 :])) is Disposition.NO_TOKEN
        )
    assert moves(table) == []


def test_a_token_dies_when_the_seat_changes_hands(turn, stranger):
    table, letter = turn
    Seat.objects.filter(table=table, number=0).update(user=stranger)
    assert receive(reply(letter, "1", From=stranger.email)) is Disposition.NO_TOKEN


def test_only_the_players_own_mail_is_played_and_only_the_player_is_answered(wait, turn, north, east):
    table, letter = turn
    senders = [east.email, f'"{north.email}" <x@example.org>', f"{north.email}, {east.email}", None]
    automatic = [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"Return_Path": "<>"},
        {"X_Autoreply": "yes"},
        {"Subject": "Automatic reply: Your turn"},
    ]
    for text in ("1", "I am away"):
        assert {receive(reply(letter, text, From=sender)) for sender in senders} == {Disposition.WRONG_SENDER}
        assert {receive(reply(letter, text, **headers)) for headers in automatic} == {Disposition.AUTOMATIC}
    wait(minutes=1)
    assert (moves(table), len(mail.outbox), tags(north)) == ([], 3, ["Your turn", "No move made"])
    assert f"A reply came from {east.email}." in letters(north)[-1].body
    assert receive(reply(letter, "1", Auto_Submitted="no")) is Disposition.PLAYED


@pytest.mark.parametrize(("text", "why"), [("the big one", "not one of your choices"), ("play Z", "Z")])
def test_a_bad_reply_gets_one_answer_with_the_choices_however_often_it_comes(wait, turn, north, text, why):
    table, letter = turn
    raw = reply(letter, text, Message_ID="<mine@example.org>")
    assert receive(raw) is Disposition.REFUSED
    wait(seconds=0)
    assert receive(b"Received: again\n" + raw) is Disposition.REPEATED
    wait(minutes=1)
    [_, answer] = letters(north)
    assert why.lower() in answer.body.splitlines()[0].lower()
    assert "13. Play the King" in answer.body
    assert answer.extra_headers["In-Reply-To"] == "<mine@example.org>"
    assert answer.extra_headers["Auto-Submitted"] == "auto-replied"
    assert moves(table) == []
    assert receive(reply(answer, "13")) is Disposition.PLAYED


@pytest.mark.parametrize("message_id", ["<mine@example.org>", None])
def test_a_mail_delivered_twice_is_played_once(wait, turn, north, east, message_id):
    table, letter = turn
    raw = reply(letter, "1", Message_ID=message_id)
    receive(raw)
    move(table, east)
    assert receive(raw) is Disposition.REPEATED
    wait(minutes=1)
    assert (len(moves(table)), tags(north)) == (2, ["Your turn"])


def test_a_stale_reply_changes_nothing_and_is_given_the_new_choices(wait, turn, north, east):
    table, letter = turn
    move(table, north, "play K")
    move(table, east, "play K")
    assert receive(reply(letter, "2")) is Disposition.REFUSED
    wait(seconds=0)
    answer = letters(north)[-1]
    assert ("moved on" in answer.body, "Play the King" in answer.body, len(moves(table))) == (True, False, 2)
    assert answer.reply_to != letter.reply_to


def test_a_number_is_refused_if_the_list_has_changed_under_the_same_prompt(turn):
    with mock.patch("games.notices.email.reply_addresses.fingerprint", return_value="else"):
        assert receive(reply(turn[1], "2")) is Disposition.REFUSED
        assert receive(reply(turn[1], "play 2")) is Disposition.PLAYED


def test_a_reply_after_the_end_is_told_so(wait, turn, north, east):
    play.resign(turn[0].id, east)
    wait(seconds=0)
    receive(reply(turn[1], "2"))
    wait(seconds=0)
    assert letters(north)[-1].body.startswith("No move was made. The game is over.")


def test_a_turn_of_several_moves_can_be_played_wholly_by_mail(replies_on, wait, north, east):
    table = start_table("kingdom-battle", north, east)
    for _ in range(6):
        wait(minutes=5)
        letter = mail.outbox[-1]
        assert (
            receive(reply(letter, re.findall(r"^(\d+)\. ", letter.body, re.MULTILINE)[0]))
            is Disposition.PLAYED
        )
    assert "Still your turn" in tags(north) + tags(east)
    assert seen_by(table, east).seat.last_move_step


def test_an_answer_outlasts_an_smtp_outage(wait, turn, north):
    receive(reply(turn[1], "what?"))
    with mock.patch(SEND, side_effect=ConnectionRefusedError):
        wait(minutes=1)
    wait(minutes=1)
    wait(minutes=1)
    assert tags(north) == ["Your turn", "No move made"]


def test_an_auto_responder_that_hides_cannot_keep_up_an_exchange(wait, turn, north):
    for _ in range(receiving.MOST_REFUSALS_AN_HOUR + 2):
        receive(reply(turn[1], "I am away"))
    wait(seconds=0)
    assert tags(north).count("No move made") == receiving.MOST_REFUSALS_AN_HOUR
    assert receive(reply(turn[1], "1")) is Disposition.PLAYED


def test_only_a_genuine_bounce_marks_the_address_as_failing(turn, north, east):
    sent = turn[1].extra_headers["Message-ID"]
    guessed = f"<{'0' * 32}.{north.pk}@localhost>"
    for raw in (bounce(guessed, north.email), bounce(sent, east.email)):
        assert receive(raw) is Disposition.AUTOMATIC
    assert not mail_addresses.failing()
    assert receive(bounce(sent, north.email)) is Disposition.BOUNCED
    assert mail_addresses.mail_status(north).failure == "550 No such user"
    assert Notice.objects.get(user=north, kind="your_turn").mail == "failed"


@pytest.mark.parametrize("kind", ["message/rfc822", "text/rfc822-headers"])
def test_a_bounce_is_matched_though_the_provider_replaced_the_message_id(turn, north, kind):
    sent = turn[1].message()
    sent.replace_header("Message-ID", "<0100018c-aa@provider.example>")
    report = bounce("", north.email).partition(b"Content-Type: text/rfc822-headers")[0]
    raw = report + f"Content-Type: {kind}\n\n".encode() + sent.as_bytes() + b"\n--b--\n"
    assert (receive(raw), mail_addresses.can_be_mailed(north)) == (Disposition.BOUNCED, False)


@pytest.mark.parametrize(("status", "said"), [("5.7.1", "550 Your IP is listed"), ("4.2.2", "452 Full")])
def test_a_bounce_that_shows_no_bad_address_has_the_mail_tried_twice_more(wait, turn, north, status, said):
    for _ in range(4):
        raw = bounce(letters(north)[-1].extra_headers["Message-ID"], north.email, status, said)
        assert [receive(raw), receive(raw)] == [Disposition.UNDELIVERED] * 2
        wait(minutes=30)
    notice = Notice.objects.get(user=north, kind="your_turn")
    assert (len(letters(north)), notice.mail, notice.mailed_at) == (3, "failed", None)
    assert mail_addresses.can_be_mailed(north)


@pytest.mark.parametrize(
    ("verified", "sender", "outcome"),
    [
        ("north+games@example.org", "north@example.org", Disposition.PLAYED),
        ("n.orth+games@gmail.com", "North+phone@googlemail.com", Disposition.PLAYED),
        ("n.orth@example.org", "north@example.org", Disposition.WRONG_SENDER),
        ("north+games@example.org", "north@example.com", Disposition.WRONG_SENDER),
    ],
)
def test_a_reply_is_played_if_its_mailbox_is_plainly_the_players(turn, north, verified, sender, outcome):
    north.emailaddress_set.update(email=verified)
    assert receive(reply(turn[1], "1", From=sender)) is outcome


def test_the_pipe_never_bounces_and_asks_again_when_the_database_is_away(turn, monkeypatch):
    def pipe(raw):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(raw)))
        call_command("receivemail")

    table, letter = turn
    raw = b"From north@example.org Mon Jan  7 09:00:00 2030\n" + reply(letter, "1")
    pipe(b"\xff\x00 not a mail")
    with (
        mock.patch.object(play, "make_move", side_effect=OperationalError),
        pytest.raises(CommandError) as end,
    ):
        pipe(raw)
    assert (end.value.returncode, moves(table)) == (75, [])
    pipe(raw)
    assert moves(table) == ["play A"]
