"""A mail counts every table that awaits its reader, and comes at their present zone's time."""

from tests.cast import start_table
from tests.games.notices.email.outbox import letters, prefer


def test_a_digest_lists_turns_that_an_earlier_one_told_of(wait, north, east):
    prefer(north, mail_mode="digest", digest_hour=12)
    tables = [start_table("john-o-groats", north, east, clock=None) for _ in range(3)]
    wait(hours=4)
    tables.append(start_table("john-o-groats", north, east, clock=None))
    wait(hours=24)
    first, second = letters(north)
    assert (first.subject[-8:], second.subject[-8:]) == ("3 tables", "4 tables")
    assert all(table.url in second.body for table in tables)


def test_a_mail_about_one_table_says_how_many_others_wait(wait, north, east):
    for _ in range(2):
        start_table("john-o-groats", north, east)
        wait(minutes=5)
    assert ["your turn at 1 other table:" in letter.body for letter in letters(north)] == [False, True]


def test_held_mail_follows_a_new_time_zone(wait, client, north, east):
    prefer(north, mail_mode="digest", digest_hour=20)
    start_table("john-o-groats", north, east)
    wait(hours=1)
    client.force_login(north)
    client.post("/accounts/settings/", {"time_zone": "Asia/Tokyo"})
    wait(minutes=59)
    assert not letters(north)
    wait(minutes=1)
    assert len(letters(north)) == 1
