"""A match's page: which round it shows, its strip, and the forms that act on one round."""

import pytest

from games.models import Entry
from games.services.playing import queues
from games.web.table.rounds import initials
from tests.cast import move, play_on, seen_by, start_table

SCRIPT = {"HX-Request": "true", "Kingpost-Follow": "1"}


@pytest.fixture
def table(client, north, east, south, west):
    """East is logged in, and rounds 1, 5 and 9 await them."""
    client.force_login(east)
    return start_table("four-kingdoms-match", north, east, south, west, visibility="public")


def get(client, table, below="", **query):
    return client.get(table.get_absolute_url() + below, query, headers=SCRIPT if below == "changes/" else {})


def post(client, table, below, **form):
    return client.post(table.get_absolute_url() + below, form, headers=SCRIPT)


def shown(page):
    return page.context["strip"].number


def test_a_double_tap_passes_in_one_round_only(client, table, east):
    prompt = seen_by(table, east).prompt_for(1)
    pages = [post(client, table, "move/?step=1&after=1", move="pass", prompt=prompt) for _ in range(2)]
    assert [(shown(page), page.context["refusal"]) for page in pages] == [(5, "")] * 2
    assert Entry.objects.get(kind="move").move == "round 1 pass"
    assert [frame.caption for frame in pages[0].context["frames"]] == ["Round 1: You passed."]


def test_a_round_that_i_asked_for_stays_and_any_other_gives_way_to_one_that_awaits_me(client, table):
    assert shown(get(client, table, "changes/", round=2)) == 2
    assert shown(get(client, table, "changes/", after=2)) == 5
    assert shown(get(client, table, "changes/", after=9)) == 9


def test_the_board_passes_over_a_round_whose_move_is_queued(client, table, east):
    queues.set_queue(table.id, east, ["round 1 pass"])
    page = get(client, table)
    assert (shown(page), page.context["strip"].tabs[0].kind) == (5, "automatic")


@pytest.mark.parametrize("number", ["0", "13", "x", "-1", "9" * 30])
@pytest.mark.parametrize("below", ["", "position/"])
def test_there_is_no_page_for_a_round_that_does_not_exist(client, table, below, number):
    assert get(client, table, below, round=number).status_code == 404


def test_the_queue_form_changes_only_its_round(client, table, east):
    for number in (4, 8):
        prompt = seen_by(table, east).prompt_for(number)
        page = post(client, table, f"queue/?round={number}", queued="pass", prompt=prompt)
        assert [choice.label for choice in page.context["ahead"].queue] == ["Pass"]
    post(client, table, "queue/?round=4", clear="")
    assert [choice.move for choice in seen_by(table, east).queue] == ["round 8 pass"]


def test_a_hint_shows_only_in_its_round(client, table):
    assert "Hint:" in post(client, table, "hint/?after=5").text
    assert "Hint:" not in get(client, table, round=1).text


def test_a_round_s_news_starts_at_my_last_move_in_it(client, table, north, east, south, west):
    for user, number in ((east, 1), (south, 2), (south, 1), (east, 5), (west, 1)):
        move(table, user, f"round {number} pass")
    news = get(client, table, round=1).context["round_news"]
    assert [step.text for step in news.news] == ["You passed.", "south passed.", "west passed."]
    assert [event.type for event in news.earlier[0].events] == ["round_dealt", "hand_dealt"]
    assert [step.text for step in news.elsewhere] == ["Round 5: You passed."]


def test_the_past_is_stepped_through_one_round_at_a_time(client, table, east, south):
    for user, number in ((east, 1), (east, 5), (south, 2), (south, 1)):
        move(table, user, f"round {number} pass")
    assert shown(get(client, table, "position/", step=3)) == 5
    page = get(client, table, "position/", step=4, round=1)
    assert [page.context[name] for name in ("previous", "following", "place", "count")] == [1, 5, 2, 3]
    assert [call.seat for call in page.context["drawing"].scene.view.calls] == [1]


def test_the_strip_shows_a_spectator_and_a_player_each_round_s_gold(client, table, east):
    table = play_on(table, until=lambda table: any(table.scores))
    status = next(status for status in seen_by(table, east).rounds if status.finished)
    gold = max(status.scores)
    tab = get(client, table).context["strip"].tabs[status.number - 1]
    assert tab.short == (f"+{gold}" if status.scores[1] else f"\N{MINUS SIGN}{gold}")
    client.logout()
    page = get(client, table)
    assert page.context["strip"].tabs[status.number - 1].short.endswith(f"+{gold}")
    assert 'name="move"' not in page.text


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["north", "east", "Easy bot 3"], ["N", "Ea", "E3"]),
        (["anna", "andy", "bo"], ["Aa", "Ay", "B"]),
        (["anna", "anita", "b"], ["A1", "A2", "B3"]),
    ],
)
def test_players_initials_differ(names, letters):
    assert initials(names) == letters
