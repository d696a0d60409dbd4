"""A feed that has never been read."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Notice
from games.notices import feed
from tests.games.api.client import Api


def leave_notices(count, *users):
    now = timezone.now()
    Notice.objects.bulk_create(Notice(user=user, created_at=now) for _ in range(count) for user in users)


def test_the_first_read_of_a_long_feed_takes_no_more_sql_than_a_short_ones(north, east):
    leave_notices(2, east), leave_notices(1500, north)
    counts = []
    for user, last in ((east, "2"), (north, "1500")):
        api = Api(user)
        with CaptureQueriesContext(connection) as queries:
            assert api.get("events/?after=now").json()["cursor"] == last
        counts.append(len(queries))
        assert max(len(query["sql"]) for query in queries) < 5000
    assert counts[0] == counts[1]


def test_batches_number_one_persons_notices_in_order(north, east, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 3)
    leave_notices(7, north, east)
    assert feed.head(north.pk).last == 7
    assert list(north.notices.order_by("pk").values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6, 7]
    assert not east.notices.filter(number__isnull=False).exists()
