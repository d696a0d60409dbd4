"""The new-table form."""

from dataclasses import replace

import pytest

from benchmarks import days
from games.models import Table
from games.store import lookup
from games.web.lobby import lengths
from rules_engine import registry

URL = "/new/four-kingdoms/"


@pytest.fixture(autouse=True)
def logged_in(client, north):
    client.force_login(north)


def untouched(client, url=URL):
    """What a browser sends if nothing on the form is changed."""
    context = client.get(url).context
    form = context["form"]
    parts = [form, form.clock_form, *form.seat_forms]
    values = {field.html_name: field.value() for part in parts for field in part if field.value()}
    return values | {"key": context["key"]}


def opened():
    return lookup.table(Table.objects.get().id)


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_untouched_form_opens_a_private_table_with_the_recommended_options(client, game):
    url = f"/new/{game.slug}/"
    response = client.post(url, untouched(client, url))
    table = opened()
    assert response.url == table.get_absolute_url()
    assert table.names == ["north"] + ["Open seat"] * (max(game.seat_counts) - 1)
    assert table.slug == {"four-kingdoms": "four-kingdoms-match"}.get(game.slug, game.slug)
    recommended = {option.name: option.recommended or option.default for option in table.game.options}
    assert table.options == recommended
    assert table.visibility == "private"


def test_every_choice_reaches_the_table(client, east):
    choices = {
        "players": 3,
        "seat1-holder": "friend",
        "seat1-name": " EAST ",
        "seat2-holder": "bot-easy",
        "seat3-holder": "friend",
        "option-plague": "on",
        "clock-per_move": 3600,
        "on_timeout": "forfeit",
        "visibility": "public",
        "seating": "listed",
    }
    client.post(URL, untouched(client) | choices)
    table = opened()
    assert table.names == ["north", "east", "Easy bot 3"]
    assert [name for name, value in table.options.items() if value is True] == ["plague"]
    assert table.clock["per_move"] == 3600
    assert (table.on_timeout, table.visibility, table.seating) == ("forfeit", "public", "listed")


def test_bank_pauses_rating_and_hold_reach_the_table_and_are_shown(client, north):
    north.time_zone = "America/New_York"
    north.save()
    data = untouched(client) | {"clock-per_move": "bank", "clock-weekend": "on", "clock-vacation": ""}
    waiting = client.post(URL, data | {"rated": "on", "hold": "on", "visibility": "public"}, follow=True).text
    table = opened()
    assert table.clock == {
        **{"bank": 3 * 86400, "increment": 86400, "cap": 7 * 86400},
        **{"weekend_zone": "America/New_York", "vacation": False},
    }
    assert (table.rated, table.held) == (True, True)
    listed = client.get("/lobby/").text
    for words in ("3 days + 1 day a turn, up to 7 days", "Weekends off", "No vacations", "Rated"):
        assert words in waiting
        assert words in listed


def test_game_of_pure_chance_is_never_offered_rated(client):
    url = "/new/john-o-groats/"
    assert 'name="rated"' not in client.get(url).text
    client.post(url, untouched(client, url) | {"rated": "on"})
    assert not opened().rated


@pytest.mark.parametrize("change", [{}, {"hold": "on"}, {"seating": "junk"}])
def test_refused_form_unfolds_what_was_changed(client, change):
    page = client.post(URL, untouched(client) | {"players": 2} | change).text
    assert ('class="panel more" open' in page) == bool(change)


@pytest.mark.parametrize("url", [URL, "/new/four-kingdoms-match/"])
@pytest.mark.parametrize(
    ("choices", "slug", "options"),
    [
        (
            {"how_long": "one-lap", "option-revolt": "on"},
            "four-kingdoms-match",
            {"laps": "1", "revolt": True},
        ),
        ({"how_long": "five-gold", "option-thief": "on"}, "four-kingdoms", {"gold": "5", "thief": True}),
    ],
)
def test_the_length_decides_the_game(client, url, choices, slug, options):
    client.post(url, untouched(client, url) | choices)
    assert (opened().slug, opened().options | options) == (slug, opened().options)


def test_a_form_with_no_length_opens_the_game_of_its_address(client):
    client.post(URL, {name: value for name, value in untouched(client).items() if name != "how_long"})
    assert (opened().slug, opened().options["gold"]) == ("four-kingdoms", "10")


@pytest.mark.parametrize(
    ("bots", "advised", "estimate"),
    [
        ((), "match", "About 9 days for 4 people"),
        ((1, 3), "match", "About 4 days for 2 people"),
        ((1, 2, 3), "ten-gold", "As quick as you are, since bots answer at once"),
    ],
)
def test_advice_and_estimates_follow_the_company(client, bots, advised, estimate):
    seats = {f"seat{number}-holder": "bot-easy" for number in bots}
    rows = client.post(URL, untouched(client) | seats | {"key": ""}).context["form"].length_rows()
    assert [row.length.key for row in rows if row.recommended] == [advised]
    assert rows[0].estimates[rows[0].company] == estimate


@pytest.mark.parametrize("length", lengths.FOUR_KINGDOMS.offered[::2], ids=lambda length: length.key)
def test_an_estimate_agrees_with_the_benchmark(length):
    games = [days.moves_of(length.slug, length.options, 4, number) for number in range(8)]
    figures = days.measure(games * 10, people=4, looks=2)
    assert figures.days == pytest.approx(length.days[4][4], rel=0.15)
    assert length.key != "match" or (figures.days <= 10 and figures.visits <= 12)


def test_table_can_go_without_a_clock(client):
    client.post(URL, untouched(client) | {"clock-per_move": "none"})
    assert opened().clock is None


def test_double_submit_opens_one_table(client):
    data = untouched(client)
    assert client.post(URL, data).url == client.post(URL, data).url
    assert Table.objects.count() == 1


def test_fresh_or_changed_form_opens_another_table(client):
    data = untouched(client)
    for sent in (data, data | {"players": 3}, untouched(client)):
        client.post(URL, sent)
    assert Table.objects.count() == 3


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"seat2-holder": "friend", "seat2-name": "<nobody>"}, "seat2-name", "&lt;nobody&gt;"),
        ({"seat2-holder": "friend"}, "seat2-name", "Type your friend"),
        ({"seat3-holder": "me"}, "seat3-holder", "only one seat"),
        ({"seat0-holder": "open"}, "seat0-holder", "must be yours"),
        ({"seat1-holder": "bot-perfect"}, "seat1-holder", "from the list"),
        ({"players": 3, "option-crusade": "on"}, "option-crusade", "needs 4 seats"),
        ({"option-thief": "on"}, "option-thief", "Match does not have this"),
        ({"how_long": "for ever"}, "how_long", "Choose one of these"),
        ({"players": 2}, "players", "3 or 4 seats"),
        ({"clock-per_move": 1}, "clock-per_move", "Choose a time"),
        ({"clock-per_move": "bank", "clock-cap": 86400}, "clock-cap", "3 days or more"),
        ({"clock-per_move": "bank", "clock-increment": ""}, "clock-increment", "Choose a time"),
    ],
)
def test_error_stands_by_its_field_and_keeps_the_rest(client, change, field, words):
    response = client.post(URL, untouched(client) | {"option-revolt": "on"} | change)
    page = response.text
    assert response.status_code == 400
    assert words in page.split(f'id="id_{field}_error"')[1].split("</ul>")[0]
    assert 'id="id_option-revolt" checked' in page
    assert not Table.objects.exists()


@pytest.mark.parametrize("junk", ["\0", "9" * 5000])
def test_junk_in_any_field_is_refused(client, junk):
    data = untouched(client) | {"seat1-holder": "friend", "seat1-name": "east"}
    assert client.post(URL, dict.fromkeys(data, junk)).status_code == 400
    assert client.post(URL, data | {"seat1-name": junk}).status_code == 400
    assert not Table.objects.exists()


def test_no_clock_is_offered_under_the_sites_least(client, settings):
    settings.KINGPOST_MIN_CLOCK = 5 * 86400
    field = client.get(URL).context["form"].clock_form["per_move"]
    assert [label for _, label in field.field.choices] == [
        "7 days a move",
        "14 days a move",
        "A bank of time",
        "No clock",
    ]
    assert field.value() == 7 * 86400


def test_table_limit_is_explained(client, settings):
    settings.KINGPOST_MAX_TABLES = 1
    client.post(URL, untouched(client))
    assert "unfinished tables at most" in client.post(URL, untouched(client)).text


def test_visitor_is_sent_to_log_in_and_back(client):
    client.logout()
    assert client.get(URL).url.endswith(f"?next={URL}")


def test_sixth_game_needs_neither_art_nor_a_rules_page(client, monkeypatch):
    sixth = replace(registry.find("jocasta"), slug="sixth", title="Sixth")
    monkeypatch.setattr(registry, "VERSIONS", (*registry.VERSIONS, sixth))
    assert "art/any-game.svg" in client.get("/new/").text
    assert "Option: Movement" in client.get("/rules/sixth/").text
    assert "Sixth" in client.post("/new/sixth/", untouched(client, "/new/sixth/"), follow=True).text
    assert opened().slug == "sixth"
