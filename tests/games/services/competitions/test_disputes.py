from datetime import timedelta
from random import Random

import pytest
from django.core import mail
from django.utils import timezone

from games.domain.clock import Clock
from games.domain.refusals import Forbidden, Invalid, NotFound, WrongStatus
from games.models import Notice
from games.models.clubs import HostedTable
from games.models.ratings import Rating
from games.notices import feed
from games.operations import audits
from games.services.competitions import disputes, members, seating
from games.services.locked import turns
from games.services.opening.plans import TablePlan
from games.services.playing import calling_off, pauses, play, vacations
from games.services.results import ratings
from games.store import lookup, profiles
from rules_engine import records
from tests.cast import make_user, move, open_table, play_on, seen_by, start_table

DAY = timedelta(days=1)


@pytest.fixture
def fixture(club, north, east, wait):
    def start(game="jocasta", people=(north, east), **plan):
        hosting = HostedTable(kind="fixture", club=club)
        return seating.open_seated(TablePlan(game, [], **plan), people, hosting)

    return start


def awaited(table):
    return next(seat for seat in lookup.table(table.id).all_seats if seat.awaited)


def time_left(table):
    return turns.time_left(awaited(table), timezone.now())


def history(table, user=None):
    return [step.text for step in seen_by(table, user).history()]


def test_a_pause_needs_everyone_and_ends_by_itself(fixture, north, east, wait):
    table = fixture()
    pauses.agree(table.id, north, 5, " Moving\thouse ")
    pauses.agree(table.id, north, 5, "Moving house")
    assert awaited(table).deadline == timezone.now() + 3 * DAY
    assert Notice.objects.filter(kind="pause_asked").count() == 1
    pauses.agree(table.id, east, 5)
    assert history(table)[-1] == "The players agreed to pause the clocks for 5 days. Reason: “Moving house”"
    assert list(table.rulings.values_list("kind", "by", "reason")) == [("pause", north.pk, "Moving house")]
    assert "agreed to pause" in feed.event(Notice.objects.get(kind="ruling"))["detail"]
    wait(days=6)
    assert time_left(table) == 2 * DAY


def test_players_cannot_pause_for_ever_nor_end_an_organisers_pause(fixture, north, east, west, wait):
    table = fixture()
    with pytest.raises(Invalid, match="up to 7 days"):
        pauses.agree(table.id, north, 8, "Away")
    for user in (north, east):
        pauses.agree(table.id, user, 7, "Away")
    wait(days=7)
    with pytest.raises(WrongStatus, match="used up"):
        pauses.agree(table.id, north, 1, "Away")
    disputes.pause(table.id, west, "Dispute", 2)
    with pytest.raises(Forbidden):
        pauses.end(table.id, north)


@pytest.mark.parametrize("clock", [Clock(per_move=3 * 86400), Clock(None, 86400, 3600, 172800, "Asia/Tokyo")])
def test_no_sequence_of_pause_and_resume_adds_time(
    fixture, north, east, west, time_machine, clock, monkeypatch
):
    monkeypatch.setattr(disputes, "MOST_A_DAY", 1000)
    table, rng = fixture(clock=clock), Random(7)
    mover = awaited(table).user
    acts = [
        lambda: disputes.pause(table.id, west, f"Reason {rng.random()}", rng.randint(1, 30)),
        lambda: disputes.resume(table.id, west, "Settled"),
        lambda: [pauses.agree(table.id, user, 1, "Away") for user in (north, east)],
        lambda: pauses.end(table.id, east),
        lambda: vacations.set_vacation(mover, rng.randint(0, 1)),
    ]
    for _ in range(60):
        before = time_left(table)
        try:
            rng.choice(acts)()
        except (Forbidden, WrongStatus):
            continue
        assert time_left(table) == before
        time_machine.shift(timedelta(minutes=rng.randint(1, 20)))
        assert time_left(table) <= before
    assert audits.audit(table.id).faults == ()


@pytest.mark.parametrize("early", [True, False])
def test_a_player_short_of_time_is_warned_again_before_the_clock_restarts(fixture, west, wait, early):
    table = fixture(on_timeout="forfeit")
    late = awaited(table).user
    wait(days=2, hours=20)
    wait(hours=3, minutes=50)
    disputes.pause(table.id, west, "Dispute", 10)
    left = time_left(table)
    wait(days=5)
    mail.outbox.clear()
    if early:
        disputes.resume(table.id, west, "Settled")
        disputes.resume(table.id, west, "Settled again")
        assert table.rulings.filter(kind="resume").count() == 1
    else:
        wait(days=4, hours=16, minutes=48)
    wait(seconds=5)
    assert any("nearly up" in message.body for message in mail.outbox if message.to == [late.email])
    wait(hours=3)
    assert time_left(table) == left
    wait(hours=4)
    assert lookup.table(table.id).status == "playing"
    wait(hours=4)
    assert lookup.table(table.id).seat_of(late.pk).left == "forfeited"


def test_time_is_given_once_and_needs_a_reason(fixture, west):
    table = fixture()
    number = awaited(table).number
    with pytest.raises(Invalid, match="Give a reason"):
        disputes.give_time(table.id, west, " \u200b", number, 24)
    for _ in range(2):
        disputes.give_time(table.id, west, "Ill", number, 24)
    assert time_left(table) == 4 * DAY
    assert history(table)[-1].endswith("1 day more. Reason: “Ill”")


def test_a_substitute_plays_on_and_the_last_holder_sees_no_hand(fixture, north, east, south, west):
    table = fixture("suit-game", rated=True)
    hand = seen_by(table, north).view
    disputes.substitute(table.id, west, "Ill", 0, south)
    disputes.substitute(table.id, west, "Ill", 0, south)
    assert seen_by(table, south).view == hand
    assert seen_by(table, north).view == seen_by(table, west).view == seen_by(table, None).view != hand
    with pytest.raises(Forbidden):
        play.resign(table.id, north)
    play_on(table)
    ratings.rate(table.id)
    assert [rating.user for rating in Rating.objects.all()] == [east]
    assert table.rulings.count() == 1 and audits.audit(table.id).faults == ()


def test_a_substitute_has_seen_no_other_hand(fixture, club, north, east, south, west, stranger):
    table = fixture("suit-game")
    disputes.substitute(table.id, west, "Ill", 0, south)
    for who, why in (
        (north, "another hand"),
        (south, "another hand"),
        (west, "would see"),
        (stranger, "member"),
    ):
        with pytest.raises(Invalid, match=why):
            disputes.substitute(table.id, west, "Ill", 1, who)
    assert disputes.substitute(table.id, west, "Better now", 0, north).names == ["north", "east"]


def test_the_clock_still_runs_when_a_bot_is_the_substitute(fixture, east, west):
    table = disputes.substitute(fixture("suit-game").id, west, "Withdrew", 0, None)
    move(table, east)
    table = play_on(table, until=lambda table: table.all_seats[1].awaited)
    assert table.all_seats[1].deadline is not None


def test_voiding_a_running_table_keeps_its_moves_and_its_record(fixture, north, west):
    table = play_on(fixture(rated=True), until=lambda table: table.log_length > 3)
    moves = table.entries.filter(kind="move").count()
    for _ in range(2):
        table = disputes.void(table.id, west, "Wrong pairing")
    seen = seen_by(table, north)
    assert (table.status, table.rating_due_at, seen.ending.label) == ("finished", None, "Void")
    assert table.entries.filter(kind="move").count() == moves and audits.audit(table.id).faults == ()
    assert list(records.transitions(records.parse(seen.record())))[-1].position.winners == ()
    assert sum("Wrong pairing" in text for text in history(table)) == 1


def test_voiding_takes_back_only_that_tables_rating(north, east):
    def rated_game(seed):
        table = play_on(start_table("suit-game", north, east, rated=True, seed=seed))
        ratings.rate(table.id)
        return lookup.table(table.id)

    def skills():
        return [
            value
            for row in Rating.objects.order_by("pk").values_list("mu", "sigma", "games")
            for value in row
        ]

    first = rated_game(1)
    after_first, second = skills(), rated_game(2)
    assert skills() != after_first
    disputes.void(second.id, None, "Collusion")
    assert skills() == pytest.approx(after_first)
    assert [tally.played for tally in profiles.tallies(north)] == [1]
    disputes.void(first.id, None, "Collusion")
    assert {rating.points for rating in Rating.objects.all()} == {1000}
    assert seen_by(first, north).ending.rating == "Your rating is unchanged."
    assert audits.audit(first.id).faults == ()


def test_voiding_a_waiting_table_cancels_it(north):
    table = disputes.void(open_table("jocasta", north, None).id, None, "Spam")
    assert (table.status, table.end_reason) == ("cancelled", "It was voided before it started.")


def test_who_may_rule(fixture, club, north, south, west, stranger):
    table = fixture(rated=True)
    for user, refusal in ((north, Forbidden), (south, Forbidden), (stranger, NotFound)):
        with pytest.raises(refusal):
            disputes.require_organiser(table.id, user, "void")
    members.set_organiser(club.id, west, "north", True)
    disputes.require_organiser(table.id, north, "pause")
    with pytest.raises(Forbidden, match="another organiser"):
        disputes.require_organiser(table.id, north, "void")
    operator = make_user("operator")
    operator.is_staff = True
    disputes.require_organiser(table.id, operator, "void")
    with pytest.raises(NotFound):
        disputes.require_organiser(table.id, operator, "substitute")


def test_a_fixture_cannot_be_called_off(fixture, north):
    table = fixture()
    assert not calling_off.may_call_off(table.seat_of(north.pk))
    with pytest.raises(Forbidden):
        calling_off.call_off(table.id, north)
