"""Bots go by short names on pages and in mail, and by their formal names in the API and in records."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core import mail

from accounts import tokens
from accounts.emblems import Emblem
from games.services.playing import bots, play
from games.store import lookup
from games.web.common import portraits
from games.wording import nicknames
from rules_engine import registry
from rules_engine.bots import levels
from tests.cast import make_user, play_on, start_table


def names(table):
    return nicknames.with_nicknames(lookup.table(table.id)).names


def test_every_bot_has_its_own_name_and_face_and_every_emblem_is_drawn():
    every = {level for game in registry.games() for level in levels(game)}
    faces = [nicknames.of_bot(level, number).lower() for level in every for number in range(1, 5)]
    drawn = re.findall(r'<symbol id="(\w+)"', Path(finders.find(portraits.SPRITE)).read_text())
    assert sorted(drawn) == sorted([*faces, *Emblem.values, "plain"])


def test_pages_say_the_nickname_and_the_level(client, north):
    table = play_on(start_table("jocasta", north, "easy"), until=lambda table: table.log_length > 3)
    client.force_login(north)
    for url in (table.get_absolute_url(), f"{table.get_absolute_url()}history/", "/"):
        assert "Pip" in client.get(url).text and "Easy bot 2" not in client.get(url).text
    assert 'Pip <small class="level">easy' in client.get(table.get_absolute_url()).text


def test_the_api_and_the_record_keep_the_formal_name(client, north):
    table = play_on(start_table("john-o-groats", north, "easy"))
    key = {"Authorization": f"Bearer {tokens.issue(north, 'phone')[1]}"}
    answers = [
        client.get(f"/api/v1/tables/{table.id}/{part}", headers=key) for part in ("", "history/", "record/")
    ]
    client.force_login(north)
    for answer in [*answers, client.get(f"{table.get_absolute_url()}record/")]:
        assert "Easy bot 2" in answer.text and "Pip" not in answer.text


def test_mail_says_the_nickname(wait, north, east):
    table = start_table("suit-game", north, east, "easy")
    bots.play_bots(table.id)
    wait(hours=1)
    assert any("Moss" in message.body for message in mail.outbox)
    assert not any("Easy bot" in message.body for message in mail.outbox)


def test_a_bot_never_shares_a_name_with_a_person_at_its_table(north):
    assert names(start_table("suit-game", make_user("p1p"), "easy", "easy")) == ["p1p", "Pip bot", "Moss"]


def test_a_stand_in_does_not_rename_the_seat(north, east):
    table = play.resign(start_table("four-kingdoms", north, "hard", east, "hard").id, east)
    assert names(table) == ["north", "Rook", "east", "Grim"]


def test_a_reply_may_still_use_the_formal_name(north):
    table = nicknames.with_nicknames(lookup.table(start_table("kingdom-battle", north, "easy").id))
    assert nicknames.by_nickname("play 7C easy BOT 2", table) == "play 7C Pip"
