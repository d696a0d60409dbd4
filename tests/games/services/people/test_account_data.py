"""Exporting one's data, and deleting one's account."""

import gzip
import json

from django.core.management import call_command

from accounts import bots, guests, tokens
from accounts.models import User
from games.models import Table
from games.notices.webhooks import managing
from games.operations import backups
from games.services.opening import lobby
from games.services.people import deletion
from games.services.playing import play, talk
from rules_engine import codec
from tests.cast import make_user, open_table, play_on, seen_by, start_table, work

PAGE = "/your-data/"


def download(client):
    return b"".join(client.post(f"{PAGE}export/").streaming_content).decode()


def test_an_export_has_my_data_and_nobodys_secrets(client, north, east):
    running = start_table("kingdom-battle", north, east, seed=77)
    over = play.resign(start_table("jocasta", north, east, seed=2).id, east)
    open_table("suit-game", north, None)
    talk.set_note(running.id, north, "my own plan")
    talk.set_note(running.id, east, "a rival plan")
    talk.say(running.id, north, "Good luck")
    token, _ = tokens.issue(north, "phone")
    hook = managing.add(north, "https://hooks.example.org/private-room")
    client.force_login(north)
    text = download(client)
    data = json.loads(text)
    assert data["account"]["email"] == north.email
    assert (data["notes"][0]["text"], data["chat"][0]["text"]) == ("my own plan", "Good luck")
    assert data["tables"][0]["view"] == codec.encode(seen_by(running, north).view)
    assert data["tables"][1]["record"] == seen_by(over, north).record()
    for secret in (running.seed, "a rival plan", east.email, token.digest, hook.secret, "private-room"):
        assert secret not in text


def test_deleting_needs_the_name_and_the_password(client, north):
    north.set_password("a long way round")
    north.save()
    client.force_login(north)
    for name, password in (("north", "wrong"), ("east", "a long way round"), ("north", "\0"), ("north", "")):
        assert client.post(PAGE, {"name": name, "password": password}).status_code == 200
    assert User.objects.exists()
    assert client.post(PAGE, {"name": "north", "password": "a long way round"}).status_code == 302
    assert not User.objects.exists()


def test_a_guest_can_export_and_leave(client, db):
    guest = guests.create()
    client.force_login(guest)
    assert json.loads(download(client))["account"]["is_guest"]
    client.post(PAGE, {"name": guest.username})
    assert not User.objects.exists()


def test_the_others_finish_and_no_row_names_who_left(client, east, south, west, tmp_path):
    leaver = make_user("leaver")
    engine = bots.create(leaver, "leavers-engine")
    four = start_table("four-kingdoms", leaver, east, south, west)
    duel = start_table("john-o-groats", east, engine)
    own, joined = open_table("jocasta", leaver, None), open_table("suit-game", east, leaver, None)
    lobby.join(joined.id, leaver)
    talk.say(four.id, leaver, "Good luck")
    work()
    deletion.delete_account(leaver)

    backups.back_up(tmp_path / "all")
    assert b"leaver" not in gzip.decompress((tmp_path / "all").read_bytes())
    assert Table.objects.get(pk=own.id).status == "cancelled"
    assert Table.objects.get(pk=duel.id).winners == [0]
    assert joined.seats.get(number=1).status == "open"
    assert 0 not in play_on(four).winners
    assert seen_by(four, east).record()["names"][0] == "Former player 1"
    work()
    client.force_login(east)
    assert "Former player 1" in client.get(four.get_absolute_url()).text
    call_command("verify")
