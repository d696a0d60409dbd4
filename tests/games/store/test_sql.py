"""The plain SQL reads and writes just what the ORM would. `make test` runs this on both databases."""

from datetime import UTC, datetime, timedelta
from itertools import count, product

import pytest
from django.db import models, transaction

from accounts import tokens
from accounts.models import Token, User
from games.models import Entry, Notice, Seat, Table
from games.notices import feed
from games.store import lookup, sql
from tests.cast import make_user, open_table, start_table

AWKWARD_TEXT = "%s'\";é🂡\\"
MOMENT = datetime(2030, 3, 31, 1, 30, 0, 123456, tzinfo=UTC)


def columns(row):
    """With the types, since True equals 1."""
    values = {field.attname: vars(row)[field.attname] for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in values.items()}


def by_orm(row):
    return type(row).objects.get(pk=row.pk)


def fill(row):
    """Gives each plain column a value of its own, so that two swapped columns show."""
    for number, field in enumerate(row._meta.concrete_fields, 100):
        if not (field.primary_key or field.is_relation or field.name == "number" or field.unique):
            setattr(row, field.attname, unusual_value(field, getattr(row, field.attname), number))
    return row


def unusual_value(field, now, number):
    match field:
        case models.BooleanField():
            return not now
        case models.IntegerField():
            return number
        case models.DateTimeField():
            return MOMENT + timedelta(days=number)
        case models.DateField():
            return MOMENT.date() + timedelta(days=number)
        case models.DurationField():
            return timedelta(days=number, microseconds=1)
        case models.JSONField():
            return [number, {AWKWARD_TEXT: [None, True, 1.5]}]
        case models.CharField() | models.TextField():
            return f"{number}{AWKWARD_TEXT}"[: field.max_length]
    raise AssertionError(f"Give {field} a value here.")


@pytest.fixture
def robot(north):
    user = make_user("robot")
    User.objects.filter(pk=user.pk).update(owner=north)
    return by_orm(user)


@pytest.fixture(params=["as opened", "every column filled"])
def table(request, north, robot):
    """It seats a person, a bot account, a bot and nobody."""
    table = open_table("four-kingdoms", north, robot, "easy", None)
    if request.param == "every column filled":
        for row in (table, *table.all_seats):
            fill(by_orm(row)).save()
        User.objects.filter(pk=north.pk).update(away_until=MOMENT, away_spent=timedelta(hours=5))
    return by_orm(table)


def read_locked(table_id):
    with transaction.atomic():
        return sql.locked_table(table_id)


def read_unlocked(table_id):
    return sql.tables([table_id]).get(table_id)


@pytest.mark.parametrize("read", [read_locked, read_unlocked])
def test_a_table_is_read_as_the_orm_reads_it(table, read, django_assert_num_queries):
    found = read(table.id)
    assert columns(found) == columns(table)
    assert [columns(seat) for seat in found.all_seats] == [columns(seat) for seat in table.all_seats]
    with django_assert_num_queries(0):
        users = [seat.user and columns(seat.user) for seat in found.all_seats]
        assert found.all_seats[1].user.owner.username == "north"
        assert all(seat.table is found for seat in found.all_seats)
    assert users == [seat.user and columns(seat.user) for seat in table.all_seats]
    assert vars(found._state).items() >= {"adding": False, "db": table._state.db}.items()
    assert read("missing") is None


def test_several_tables_each_get_their_own_seats_in_order(north, east):
    ids = [start_table("suit-game", *holders).id for holders in [(north, east), (east, "easy", north)]]
    start_table("jocasta", north, east)
    found = {
        key: [seat.pk for seat in table.all_seats] for key, table in sql.tables([*ids, "missing"]).items()
    }
    assert found == {
        table.id: [seat.pk for seat in table.all_seats] for table in Table.objects.filter(pk__in=ids)
    }
    assert sql.tables([]) == {}


def test_an_update_stores_what_the_orm_reads_back(north, east):
    table = by_orm(start_table("suit-game", north, east, "easy"))
    table.clock = {"per_move": 86400}
    table.save()
    rows = [table, *table.all_seats]
    stored = [sql.as_stored(row) for row in rows]
    for row in rows[:2]:
        fill(row)
    table.clock = None
    table.all_seats[1].deadline = None
    writes = sql.Writes()
    assert writes.update([table], stored[:1]) == [table]
    assert writes.update(table.all_seats, stored[1:]) == table.all_seats[:2]
    writes.run()
    assert [columns(by_orm(row)) for row in rows] == [columns(row) for row in rows]
    # SQL's NULL, which is what the ORM stores for None, and not JSON's null.
    assert Table.objects.filter(clock__isnull=True).exists()


def test_an_update_leaves_alone_the_columns_that_it_did_not_change(north, east):
    seat = by_orm(start_table("suit-game", north, east).all_seats[0])
    stored = sql.as_stored(seat)
    Seat.objects.update(move_due_at=MOMENT)
    seat.hint = "play 2"
    writes = sql.Writes()
    writes.update([seat], [stored])
    writes.run()
    assert (by_orm(seat).hint, by_orm(seat).move_due_at) == ("play 2", MOMENT)


@pytest.mark.parametrize("model", [Entry, Notice])
def test_an_insert_stores_what_the_orm_would(north, east, model):
    table = start_table("suit-game", north, east)
    given = {"table": table, "created_at": MOMENT} | ({"audience": 1} if model is Entry else {"user": north})

    def stored_by(insert):
        model.objects.all().delete()
        insert([fill(model(number=1, **given)), model(number=2, **given)])
        return [columns(row) | {"id": None} for row in model.objects.order_by("pk")]

    def plain_insert(rows):
        writes = sql.Writes()
        writes.insert(rows)
        writes.run()

    plain = stored_by(plain_insert)
    assert len(plain) == 2
    assert plain == stored_by(model.objects.bulk_create)


def test_a_token_and_its_account_are_read_as_the_orm_reads_them(north, robot):
    for user in (north, robot):
        token, secret = tokens.issue(user, AWKWARD_TEXT, tokens.ALL)
        found = tokens.authenticate(secret)
        assert columns(found) == columns(Token.objects.get(pk=token.pk))
        assert columns(found.user) == columns(by_orm(user))
    assert found.user.owner.username == "north"


@pytest.mark.parametrize(("suspended", "still_in"), [("north", []), ("robot", ["north"])])
def test_a_token_needs_its_account_and_that_account_s_owner_to_be_active(north, robot, suspended, still_in):
    secrets = {user.username: tokens.issue(user, "test", tokens.ALL)[1] for user in (north, robot)}
    User.objects.filter(username=suspended).update(is_active=False)
    assert [name for name, secret in secrets.items() if tokens.authenticate(secret)] == still_in


@pytest.mark.parametrize("batch", [1, 2, 3, 100])
def test_the_feed_numbers_one_person_s_new_notices_in_the_order_of_their_ids(north, east, batch, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", batch)

    def add(ids):
        for pk in ids:
            Notice.objects.create(pk=pk, user=east if pk % 3 == 0 else north, created_at=MOMENT)

    wanted, numbers = {}, count(1)
    # The second lot has lower ids too, as a slow transaction's would be.
    for ids in ([20, 12, 11, 13, 15, 14], [25, 4, 6, 5]):
        add(ids)
        for notice in Notice.objects.filter(number=None).order_by("pk"):
            wanted[notice.pk] = next(numbers) if notice.user == north else None
        assert feed.head(north.pk).last == max(filter(None, wanted.values()))
        assert dict(Notice.objects.values_list("pk", "number")) == wanted


def test_the_latest_entries_are_those_that_the_orm_finds(north, east):
    table = start_table("suit-game", north, east)
    first = table.entries.get(number=0)
    for number, audience in enumerate([1, 2, 3, 1, 3], table.log_length):
        Entry.objects.create(table=table, number=number, created_at=MOMENT, audience=audience)
    # The last one has landed since the table was read.
    table.log_length += 4
    for bit in (1, 2):
        stored = table.entries.filter(number__lt=table.log_length).order_by("-number")
        wanted = [columns(entry) for entry in stored if entry.audience & bit]
        assert columns(first) in wanted
        assert [columns(entry) for entry in sql.latest_entries(table, bit, 100)] == wanted
        assert [columns(entry) for entry in sql.latest_entries(table, bit, 2)] == wanted[:2]


def test_awaiting_seats_are_counted_as_the_orm_counts_them(north, east):
    table, counts = open_table("jocasta", north, east), set()
    for awaited, left, stand_in, status, table_status, day in product(
        [True, False],
        ["", "resigned"],
        ["", "turn"],
        ["taken", "invited"],
        ["waiting", "playing"],
        [None, MOMENT.date()],
    ):
        Seat.objects.filter(user=east).update(awaited=awaited, left=left, stand_in=stand_in, status=status)
        Table.objects.filter(pk=table.pk).update(status=table_status, day=day)
        counts.add((sql.awaiting_count(east.pk), lookup.seats_to_answer(east.pk).count()))
    assert counts == {(0, 0), (1, 1)}
    assert sql.awaiting_count(north.pk) == 0
