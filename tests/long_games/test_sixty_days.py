"""Sixty days at a club, hour by hour. SIMULATED_TABLES=200 gives the run that the docs report."""

import os
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.db.models import Q
from django.utils import timezone

from games.domain import clock
from games.models import Entry, Notice, Outage, Seat, Table
from games.services.locked import turns
from games.store import lookup, mail_addresses
from games.work import heartbeat
from tests.cast import work
from tests.long_games.world import DAY, END, HOUR, SITE_DOWN, SMTP_DOWN, START, Club

TABLES = int(os.environ.get("SIMULATED_TABLES", 6))
TURN_KINDS = ("your_turn", "nudge", "last_warning")


def during(span):
    return span[0] <= timezone.now() < span[1]


@pytest.fixture
def club(db, settings, time_machine, monkeypatch):
    settings.KINGPOST_SWEEP_SECONDS = 3600
    send = EmailBackend.send_messages

    def send_unless_down(backend, messages):
        if during(SMTP_DOWN):
            raise ConnectionRefusedError
        return send(backend, messages)

    monkeypatch.setattr("games.services.playing.bots.Random", lambda: Random(0))
    monkeypatch.setattr(EmailBackend, "send_messages", send_unless_down)
    time_machine.move_to(START, tick=False)
    club = Club()
    club.found(TABLES)
    return club


def open_turns():
    seats = Seat.objects.filter(awaited=True, user__isnull=False).select_related("user", "table")
    return {(seat.table_id, seat.user_id, seat.turn): seat for seat in seats if seat.awaits_person}


def anything_due(now):
    """Idle sweeps would take most of the test's time."""
    seats = Seat.objects.filter(Q(move_due_at__lte=now) | Q(clock_due_at__lte=now))
    return seats.exists() or Notice.objects.filter(mail_due_at__lte=now).exists()


def notices_of(key):
    return Notice.objects.filter(table=key[0], user=key[1], turn=key[2])


def check_timeouts(before, now):
    """Each timeout of this hour came after its deadline and a fair warning, and never on a vacation."""
    for key in Notice.objects.filter(kind="timed_out", created_at=now).values_list("table", "user", "turn"):
        seat = before[key]
        assert turns.time_left(seat, now) == timedelta()
        if mail_addresses.can_be_mailed(seat.user):
            sent = notices_of(key).filter(kind__in=TURN_KINDS[1:], mail="sent")
            assert sent.filter(mailed_at__lte=now - clock.grace(seat.allowance)).exists()
        else:
            assert not Seat.objects.get(pk=seat.pk).left


def check_mail(before, after, now):
    """Turn mail of this hour was for turns that were open."""
    sent = Notice.objects.filter(kind__in=TURN_KINDS, mail="sent", mailed_at=now)
    assert set(sent.values_list("table", "user", "turn")) <= before.keys() | after.keys()


def check_turns(turns_now, now):
    """No turn is overdue or unannounced, once mail has had time to get out."""
    if SMTP_DOWN[0] <= now < SMTP_DOWN[1] + DAY:
        return
    for key, seat in turns_now.items():
        assert now < seat.deadline + clock.grace(seat.allowance) + 2 * HOUR
        notice = notices_of(key).get(kind="your_turn")
        wants_mail = seat.user.mail_mode != "warnings" and mail_addresses.can_be_mailed(seat.user)
        if wants_mail and now - notice.created_at > DAY + 14 * HOUR:
            assert notice.mail == "sent"


def test_no_table_stalls_no_mail_is_doubled_or_stale_and_nobody_times_out_unwarned(club, time_machine):
    while (now := timezone.now()) < END:
        if not during(SITE_DOWN):
            heartbeat.pulse()
            if anything_due(now):
                before = open_turns()
                work()
                check_timeouts(before, now)
                check_mail(before, open_turns(), now)
            if now.hour % 12 == 0:
                check_turns(open_turns(), now)
            club.live_an_hour()
        time_machine.shift(HOUR)
    work()

    running = [table for table in lookup.tables(club.table_ids) if table.status == "playing"]
    assert all(any(seat.awaits_person and seat.clock_due_at for seat in table.all_seats) for table in running)
    assert not Table.objects.exclude(fault="").exists()
    assert max(Counter(letter.message()["Message-ID"] for letter in mail.outbox).values()) == 1
    assert Outage.objects.count() == 1
    entries = Counter(Entry.objects.values_list("kind", flat=True))
    assert min(entries["timeout"], entries["forfeit"], entries["note"]) > 0
    assert Entry.objects.filter(table__slug="four-kingdoms-match", by="player").exists()
    print(f"{TABLES - len(running)} of {TABLES} tables finished; {len(mail.outbox)} mails; {dict(entries)}")
