"""What templates remember must be what they would have drawn afresh."""

from datetime import UTC, datetime

import pytest
from django.template import Context, Engine, Template
from django.urls import NoReverseMatch
from django.utils import timezone

from games.perspective import Event, HistoryStep
from games.templatetags.history import step_items

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def drawn(source, **values):
    return Template(source).render(Context(values))


def test_a_cached_template_sees_only_what_it_is_given():
    source = '{% cached_include "table/about.html" seed_hash=shown %}'
    assert "&lt;one&gt;" in drawn(source, shown="<one>", seed="ace of spades")
    page = drawn(source, shown="two", seed="ace of spades")
    assert "two" in page
    assert "ace of spades" not in page


def test_a_cached_time_is_in_each_viewers_zone():
    source = '{% cached_include "table/parts.html#until" when=when %}'
    for zone, hour in [("UTC", "12:00"), ("Asia/Tokyo", "21:00")]:
        with timezone.override(zone):
            assert f", {hour} " in drawn(source, when=NOON)


@pytest.mark.parametrize(
    "source",
    [
        "{% url 'lobby' %}",
        "{% url 'push:settings' %}",
        "{% url 'profile' name %}",
        "{% url 'profile' name as address %}[{{ address }}]",
        "{% autoescape off %}{% url 'profile' name %}{% endautoescape %}",
        "{% url 'nowhere' as address %}[{{ address }}]",
    ],
)
def test_an_address_is_the_one_that_djangos_tag_gives(source):
    for name in ("ada", "o'neil&<é>\"", "ada"):
        assert drawn(source, name=name) == Engine().from_string(source).render(Context({"name": name}))


def test_an_unknown_address_is_still_an_error():
    with pytest.raises(NoReverseMatch):
        drawn("{% url 'nowhere' %}")


def test_the_words_and_links_of_a_step_stay_text():
    step = HistoryStep(1, NOON, 0, "player", (Event("note", "<b>&", {}, private=True),))
    item = step_items([step], 0, link="/there/", query='&a="b"')
    assert ">&lt;b&gt;&amp;</em>" in item
    assert 'href="/there/?step=1&amp;a=&quot;b&quot;"' in item
