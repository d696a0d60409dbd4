"""How a game ended is said once, for its reader."""

import json

import pytest
from django.core import mail

from games.domain.clock import Clock
from games.models import Notice, Table
from games.models.webhooks import Webhook
from games.notices.webhooks import bodies
from games.services.playing import play
from games.store import lookup
from games.wording import endings
from rules_engine import referee, registry
from tests.cast import seen_by, start_table
from tests.games.api.client import Api


def ended(table, winners, ending):
    Table.objects.filter(pk=table.pk).update(status="finished", winners=winners, ending=ending)
    return lookup.table(table.id)


def texts(table, *readers):
    return [seen_by(table, reader).ending.text for reader in readers]


def test_a_draw_is_a_draw_on_the_page_at_home_in_mail_in_chat_and_in_the_api(wait, north, east, client):
    table = start_table("suit-game", north, east, clock=Clock(100 * 3600), on_timeout="forfeit")
    for hours in (75, 15, 10):
        wait(hours=hours)
    text = "It was a draw. Both sides ran out of time together."
    assert Api(north).get(f"tables/{table.id}/").json()["result"] == text
    assert any(text in letter.body for letter in mail.outbox)
    client.force_login(north)
    page = client.get(table.get_absolute_url()).text
    assert '<h2 id="result-heading">It was a draw</h2>' in page
    assert "east won" not in page and ">won<" not in page
    assert ">Draw<" in client.get("/").text
    notice = north.notices.get(kind=Notice.Kind.GAME_OVER)
    line = json.loads(bodies.of_notice(Webhook(user=north, shape="slack"), notice))["text"]
    assert "It was a draw." in line


def test_each_reader_is_told_who_resigned(north, east):
    table = play.resign(start_table("jocasta", north, east).id, north)
    assert texts(table, north, east, None) == [
        "east won. You resigned.",
        "You won. north resigned.",
        "east won. north resigned.",
    ]


def test_resigning_against_bots_is_a_loss_that_names_no_bot(north, client):
    table = play.resign(start_table("four-kingdoms", north, "easy", "easy", "easy").id, north)
    text = "You lost. You resigned. No person was left at the table, so the game ended there."
    assert texts(table, north) == [text]
    assert seen_by(table, north).latest(1)[0].text == text
    client.force_login(north)
    assert ">won<" not in client.get(table.get_absolute_url()).text


def test_a_loser_is_never_called_the_other_side(north, east):
    table = ended(start_table("jocasta", north, east), [1], "went_over")
    assert texts(table, north, east) == [
        "east won. You went over 45 points.",
        "You won. north went over 45 points.",
    ]


@pytest.mark.parametrize(
    ("game", "ending", "headlines"),
    [
        ("four-kingdoms", "team_gold", ["You and south won", "north and south won"]),
        ("suit-game", "level", ["You shared the win with south", "north and south shared the win"]),
    ],
)
def test_partners_win_together_and_rivals_share_a_win(game, ending, headlines, north, east, south, west):
    table = ended(start_table(game, north, east, south, west), [0, 2], ending)
    assert [endings.of(table, user.pk).headline for user in (north, east)] == headlines


def test_a_code_is_stored_and_the_api_still_gives_its_sentence(north, east):
    table = play.resign(start_table("jocasta", north, east).id, north)
    sentence = "The other side left the game."
    assert sentence not in f"{list(Table.objects.values())}{list(table.entries.values())}"
    answer = Api(east).get(f"tables/{table.id}/").json()
    assert (answer["ending"], answer["end_reason"]) == ("left", sentence)
    last = Api(east).everything(f"tables/{table.id}/history/")[-1]["events"][-1]
    assert last["data"] == {"winners": [1], "reason": sentence, "code": "left"}


@pytest.mark.parametrize("game", registry.games(), ids=lambda game: game.slug)
def test_every_game_has_codes_of_its_own(game):
    assert game.reasons
    assert not game.reasons.keys() & referee.REASONS.keys()
