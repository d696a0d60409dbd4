from icalendar import Calendar

from accounts.models import User
from games.notices import calendar
from games.services.playing import vacations
from tests.cast import move, seen_by, start_table

CHANGE = "/accounts/settings/mail/calendar/"


def events(client, user):
    answer = client.get(calendar.url_of(user))
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(answer.content).events


def test_the_feed_has_my_deadlines_until_i_move(wait, client, north, east):
    calendar.reset(north)
    table = start_table("john-o-groats", north, east)
    start_table("john-o-groats", east, north)
    start_table("john-o-groats", north, east, clock=None)
    [event] = events(client, north)
    assert (event.start, event["url"]) == (seen_by(table, north).deadline, table.url)
    wait(hours=1)
    assert events(client, north)[0]["uid"] == event["uid"]
    move(table, north)
    assert events(client, north) == []


def test_a_moved_deadline_is_a_later_version_of_an_event_that_shows_its_title(wait, client, north, east):
    calendar.reset(north)
    start_table("john-o-groats", north, east)
    versions = events(client, north)
    for days in (3, 0):
        wait(hours=1)
        vacations.set_vacation(north, days)
        wait(seconds=0)
        versions += events(client, north)
    first, later, earlier = versions
    assert first.start < later.start > earlier.start
    assert first["sequence"] < later["sequence"] < earlier["sequence"]
    assert (first["uid"], "class" in first) == (earlier["uid"], False)


def test_a_name_cannot_add_to_the_feed(client, north, east):
    calendar.reset(north)
    start_table("john-o-groats", north, east)
    User.objects.filter(pk=east.pk).update(username="a;b,\r\nLOCATION:x")
    [event] = events(client, north)
    assert event["summary"].endswith("with a;b, LOCATION:x")
    assert "location" not in event


def test_the_link_is_made_reset_and_turned_off_only_by_a_post(client, north):
    client.force_login(north)
    client.get("/accounts/settings/mail/")
    assert (client.get(CHANGE).status_code, calendar.url_of(north)) == (405, None)
    page = client.post(CHANGE, follow=True).text
    first = calendar.url_of(north)
    assert first in page
    client.post(CHANGE)
    second = calendar.url_of(north)
    assert [client.get(url).status_code for url in (first, second, "/calendar/%00.ics")] == [404, 200, 404]
    client.post(CHANGE, {"off": ""})
    assert client.get(second).status_code == 404
