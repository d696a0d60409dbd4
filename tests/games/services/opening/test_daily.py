"""The daily deals, from opening a table to midnight and the month."""

from datetime import date, timedelta
from fractions import Fraction

import pytest
from django.core import mail
from django.core.management import call_command

from accounts import guests
from games.domain.refusals import Forbidden, NotFound, WrongStatus
from games.models import Entry, Table
from games.operations import audits
from games.services.opening import daily
from games.services.people import deletion, exports
from games.services.people.guests import merge_guest
from games.services.playing import hints, play
from games.store import daily as days
from games.store import daily_report, lookup
from tests.cast import seen_by, start_table
from tests.games.daily_play import MONDAY, SUNDAY, first_legal, last_legal, play_rounds, with_results
from tests.games.daily_play import quick_bots as quick_bots


def moves_in(table, number):
    moves = Entry.objects.filter(table=table, move__startswith=f"round {number} ")
    return list(moves.order_by("number").values_list("seats", "move"))


def test_everyone_gets_the_same_deals_once(wait, north, east):
    (mine, is_new), (again, is_new_again) = (daily.table_for(north, MONDAY) for _ in range(2))
    theirs, _ = daily.table_for(east, MONDAY)
    assert (is_new, is_new_again, again.id) == (True, False, mine.id)
    assert seen_by(mine, north).view == seen_by(theirs, east).view
    assert (mine.options["laps"], mine.clock, mine.rated) == ("2", None, False)
    assert [seat.bot for seat in mine.all_seats] == ["", "hard", "hard", "hard"]
    field = Table.objects.filter(creator=None, seats__number=0).values_list("seats__bot", flat=True)
    assert sorted(field) == ["easy", "hard", "normal", "random"]


def test_the_hash_is_known_before_anyone_plays_and_differs_by_day(wait, north):
    promised = daily_report.report(MONDAY, None).seed_hash
    assert seen_by(daily.table_for(north, MONDAY)[0], north).seed_hash == promised
    assert daily_report.report(SUNDAY, None).seed_hash != promised


def test_the_same_play_gets_the_same_answers_in_any_order(wait, north, east, south):
    first = play_rounds(north, MONDAY, [1, 2])
    second = play_rounds(east, MONDAY, [2, 1])
    third = play_rounds(south, MONDAY, [1], last_legal)
    play_rounds(south, MONDAY, [2], first_legal)
    assert len(moves_in(first, 1)) > 20
    assert moves_in(first, 1) == moves_in(second, 1) != moves_in(third, 1)
    assert moves_in(first, 2) == moves_in(second, 2) == moves_in(third, 2)


def test_a_whole_day(wait, north):
    table = play_rounds(north, MONDAY, days.NUMBERS)
    wait(hours=1)
    report = daily_report.report(MONDAY, north.pk)
    assert {one.name for one in report.field} == {"north", "Random bot", "Easy bot", "Normal bot", "Hard bot"}
    assert sum(one.share for one in report.field) == Fraction(5, 2)
    assert sum(report.mine.gold) == table.scores[0] - table.scores[1]
    assert report.text_to_share.startswith("Kingpost daily deals, 7 January 2030\n")
    assert (mail.outbox, report.seed, report.late) == ([], None, None)
    assert table.seed not in "".join(exports.export(north))
    with pytest.raises(WrongStatus):
        seen_by(table, north).open_round(1)
    call_command("verify")
    wait(hours=14)
    assert table.seed == daily_report.report(MONDAY, None).seed
    assert table.seed in "".join(exports.export(north))


def test_rounds_after_midnight_score_nothing_and_can_be_played(wait, time_machine, north):
    play_rounds(north, MONDAY, [1])
    time_machine.shift(timedelta(hours=15))
    play_rounds(north, MONDAY, [2])
    report = daily_report.report(MONDAY, north.pk)
    assert (report.mine.rounds_played, report.mine.share) == (1, Fraction(1, 16))
    assert (report.late.rounds_played, report.late.share) == (2, Fraction(1, 8))


def test_the_field_is_withheld_until_i_finish(wait, north, east):
    with_results(east, MONDAY, [1] * 8)
    table, _ = daily.table_for(north, MONDAY)
    assert [daily_report.report(MONDAY, pk).field for pk in (north.pk, None)] == [[], []]
    play.resign(table.id, north)
    assert [one.name for one in daily_report.report(MONDAY, north.pk).field] == ["east"]
    assert daily.table_for(north, MONDAY)[0].id == table.id


def test_a_daily_table_has_no_hints_awaits_nobody_and_takes_no_room(wait, settings, north, east):
    settings.KINGPOST_MAX_TABLES = 1
    table, _ = daily.table_for(north, SUNDAY)
    play_rounds(north, SUNDAY, [])
    with pytest.raises(Forbidden):
        hints.ask(table.id, north)
    assert seen_by(table, north).my_turn
    assert (lookup.awaiting_count(north.pk), list(lookup.seats_awaiting(north.pk))) == (0, [])
    start_table("suit-game", north, east)
    assert daily.table_for(north, MONDAY)[1]


@pytest.mark.parametrize("day", [date(2030, 1, 8), date(2029, 12, 30)])
def test_a_day_to_come_or_long_unplayed_has_no_deals(wait, north, day):
    with pytest.raises(NotFound):
        daily.table_for(north, day)
    assert not Table.objects.exists()


def test_a_guest_plays_closed_days_and_brings_them_along(wait, time_machine, north):
    own = with_results(north, MONDAY, [1] * 8)
    guest = guests.create()
    with pytest.raises(Forbidden, match="for members"):
        daily.table_for(guest, MONDAY)
    time_machine.shift(timedelta(days=1))
    with_results(guest, MONDAY, [2] * 8)
    other_day, _ = daily.table_for(guest, SUNDAY)
    merge_guest(guest, north)
    assert [(one.name, one.table_id) for one in days.standings(MONDAY)] == [("north", own.id)]
    assert [daily.table_for(north, day)[0].id for day in (MONDAY, SUNDAY)] == [own.id, other_day.id]


def test_who_stays_in_the_field(wait, north, east, south, west):
    for gold, user in zip((2, 1, -1, -2), (north, east, south, west), strict=True):
        with_results(user, MONDAY, [gold] * 8)
    deletion.delete_account(north)
    east.is_active = False
    east.save()
    standings = [(one.place, one.name, one.percent) for one in days.standings(MONDAY)]
    assert standings == [(1, "Former player", 100), (2, "south", 50), (3, "west", 0)]
    assert [(one.place, one.percent) for one in days.standings(MONDAY, among={west.pk})] == [(1, 0)]


def test_the_month_adds_up_the_best_closed_days(wait, monkeypatch, time_machine, north, east):
    monkeypatch.setattr("games.domain.daily.BEST_DAYS", 2)
    for offset, gold in enumerate((2, 1, -1, 2)):
        time_machine.shift(timedelta(days=min(offset, 1)))
        with_results(north, days.today(), [gold] * 8)
        with_results(east, days.today(), [1] * 8)
    table = [(one.place, one.name, one.points, one.days, one.average) for one in days.month(date(2030, 1, 1))]
    assert table == [(1, "north", 150, 3, 50), (1, "east", 150, 3, 50)]
    assert [one.name for one in days.month(date(2030, 1, 1), among={east.pk})] == ["east"]


def test_verify_mends_a_result(wait, north):
    table = play_rounds(north, MONDAY, [1])
    Table.objects.filter(pk=table.id).update(round_results={})
    assert audits.audit(table.id).faults == ("round_results differs from the log",)
    audits.repair(table.id)
    assert lookup.table(table.id).round_results == table.round_results != {}
