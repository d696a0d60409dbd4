import re
from unittest import mock

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Notice, Seat
from games.models.tournaments import Tournament
from games.notices import wording
from games.notices.email import compose as writing
from games.perspective import Choice, Perspective
from games.services.opening import lobby
from games.services.playing import play
from tests.cast import move, open_table, seen_by, start_table
from tests.games.notices.email.outbox import html, letters, prefer

HOSTILE = '<img src=x>"\r\nBcc: x\u2028'


def test_every_kind_of_notice_has_its_own_words(north, east):
    table = seen_by(start_table("jocasta", north, east), north).table
    said = set()
    cup = Tournament.objects.create(name="Cup", created_at=table.created_at, seats=2, size=2, clock={})
    for kind in Notice.Kind:
        at = table if kind in wording.SENTENCES else None
        notice = Notice(user=north, table=at, kind=kind, from_seat=1, detail=cup.id, mail_key="k")
        notice.created_at = table.created_at
        letter = writing.compose(north, north.email, [notice], {table.id: table})
        assert wording.TAGS[kind] in letter.subject
        assert wording.sentence(notice, at) in letter.body
        said.add(wording.sentence(notice, at))
    assert len(said) == len(Notice.Kind)
    assert "east sends a friendly nudge: it is your turn in Jocasta." in said


def test_turn_mail_has_the_news_position_choices_deadline_and_one_link(wait, north, east):
    prefer(east, time_zone="Asia/Tokyo")
    table = move(start_table("john-o-groats", north, east), north)
    wait(seconds=300)
    [letter] = letters(east)
    for part in (letter.body, html(letter)):
        assert all(words in part for words in ("north rolled", "Cards left", "Roll the die", "18:00 JST"))
        assert part.count(table.url) == 1
        assert "reply" not in part
    assert not letter.reply_to


def test_a_late_last_warning_does_not_promise_more_time_than_there_is(wait, north, east):
    table = start_table("john-o-groats", north, east)
    deadline = seen_by(table, north).deadline
    wait(seconds=(deadline - timezone.now()).total_seconds() * 0.8)
    wait(seconds=(deadline - timezone.now()).total_seconds() - 60)
    assert "Last warning" in letters(north)[-1].subject
    assert f"{deadline:%H:%M} UTC" in letters(north)[-1].body


def test_a_move_made_for_me_is_marked(wait, north, east):
    table = start_table("john-o-groats", north, east)
    for _ in range(2):
        wait(seconds=(seen_by(table, north).deadline - timezone.now()).total_seconds() + 1)
    move(table, east)
    wait(minutes=5)
    assert re.findall(r"- (\w+) rolled.*\(Played for you", letters(north)[-1].body) == ["You"]


def test_a_dropped_queued_move_is_named(wait, north, east):
    start_table("suit-game", north, east)
    Seat.objects.filter(user=north).update(dropped=["play K"])
    wait(minutes=5)
    assert "dropped: Play the King." in letters(north)[0].body


def test_a_text_board_keeps_its_columns(wait, north, east):
    table = start_table("jocasta", north, east)
    wait(minutes=5)
    [letter] = letters(north) or letters(east)
    board = re.search(r"<pre[^>]*monospace\">(.*)</pre>", html(letter), re.DOTALL)[1]
    assert board.splitlines() == list(seen_by(table, north).description[1:12])


def test_a_long_list_of_choices_is_cut_short_and_says_so(wait, north, east):
    start_table("john-o-groats", north, east)
    many = tuple(Choice(f"take a{number}", "A long label") for number in range(1, 161))
    with mock.patch.object(Perspective, "choices", many):
        wait(minutes=5)
    assert "150. take a150\nThere are 10 more" in letters(north)[0].body


def test_a_table_is_one_thread_by_reference_and_by_subject(wait, north, east):
    def threads():
        return {(sent.extra_headers["References"], sent.subject.partition("]")[2]) for sent in letters(east)}

    other = open_table("jocasta", north, east)
    wait(seconds=0)
    play.resign(lobby.join(other.id, east).id, north)
    wait(seconds=0)
    assert (len(letters(east)), len(threads())) == (2, 1)
    open_table("jocasta", north, east)
    wait(seconds=0)
    assert len({reference for reference, _ in threads()}) == 2


@pytest.mark.parametrize("tables", [1, 2])
def test_a_players_text_stays_text(wait, north, east, tables):
    for _ in range(tables):
        start_table("john-o-groats", north, east)
    User.objects.filter(pk=east.pk).update(username=HOSTILE[:20])
    now = timezone.now()
    Notice.objects.create(user=north, kind="webhook_off", detail=HOSTILE, created_at=now, mail_due_at=now)
    wait(minutes=5)
    assert len(letters(north)) == 2
    for letter in letters(north):
        assert "Bcc" not in letter.message()
        assert "<img" not in html(letter)
        assert "&lt;img" in html(letter)
