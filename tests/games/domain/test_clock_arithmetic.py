from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from games.domain import clock
from games.domain.clock import NO_TIME, Clock, Pauses, Stage

LONDON = ZoneInfo("Europe/London")
DAY, HOUR = timedelta(days=1), timedelta(hours=1)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
instants = st.integers(0, 2 * 365 * 86400).map(
    lambda s: datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=s)
)
spans = st.integers(1, 40 * 86400).map(lambda seconds: timedelta(seconds=seconds))
# Santiago changes its clocks at a weekend's midnight, and Lord Howe by half an hour.
zones = st.sampled_from(
    [None, LONDON, *map(ZoneInfo, ["America/Santiago", "Australia/Lord_Howe", "Africa/Cairo"])]
)
pauses = st.builds(Pauses, zones, st.none() | instants)


@seeded
@given(pauses, instants, spans)
def test_a_deadline_leaves_exactly_the_time_given(paused, start, span):
    assert paused.between(start, paused.after(start, span)) == span


@seeded
@given(pauses, instants, spans, spans)
def test_running_time_adds_up(paused, start, first, second):
    middle, end = start + first, start + first + second
    assert paused.between(start, middle) + paused.between(middle, end) == paused.between(start, end)


@seeded
@given(zones, instants, spans, st.lists(st.tuples(spans, st.none() | spans), max_size=6))
def test_no_sequence_of_pause_and_resume_adds_time(zone, now, allowance, changes):
    paused, used = Pauses(zone), NO_TIME
    deadline = paused.after(now, allowance)
    for wait, away_for in changes:
        used += paused.between(now, now + wait)
        now += wait
        new = Pauses(zone, now + away_for if away_for else None)
        deadline, paused = clock.repaused(deadline, now, paused, new), new
        assert paused.between(now, deadline) == max(allowance - used, NO_TIME)


@seeded
@given(pauses, instants, spans, spans)
def test_an_outage_costs_and_gives_nothing(paused, began, left, length):
    moved = clock.after_outage(paused.after(began, left), paused, began, began + length)
    assert paused.between(began + length, moved) == left


@seeded
@given(spans, spans)
def test_each_alarm_reaches_the_next_stage_or_the_deadline(allowance, left):
    after = left - clock.until_next_stage(allowance, left)
    assert after == NO_TIME or clock.stage(allowance, after) == clock.stage(allowance, left) + 1


@seeded
@given(spans)
def test_a_bank_never_passes_its_cap_or_starts_a_turn_empty(left):
    assert HOUR <= Clock(bank=86400, increment=3600, cap=172800).next_allowance(left) <= 2 * DAY


def test_a_day_is_24_real_hours_when_the_clocks_change():
    for day in (datetime(2030, 3, 30, 12, tzinfo=LONDON), datetime(2030, 10, 26, 12, tzinfo=LONDON)):
        assert Pauses().after(day, DAY).timestamp() - day.timestamp() == 86400


def test_a_weekend_is_the_zones_own():
    friday_noon = datetime(2030, 3, 29, 12, tzinfo=LONDON)
    assert Pauses(LONDON).after(friday_noon, DAY) == datetime(2030, 4, 1, 12, tzinfo=LONDON)


def test_warnings_come_at_a_quarter_and_at_a_tenth_or_twelve_hours():
    assert [clock.stage(40 * HOUR, left * HOUR) for left in (11, 10, 5, 4)] == [0, 1, 1, 2]
    assert (clock.stage(20 * DAY, 13 * HOUR), clock.stage(20 * DAY, 12 * HOUR)) == (
        Stage.FIRST_WARNING,
        Stage.LAST_WARNING,
    )
