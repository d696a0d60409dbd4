"""`kingpost bot`, against the site's views on a loopback server in this process."""

import os
import re
import stat
from random import Random

import pytest

from accounts import tokens
from games.models import Seat, Table
from games.services.playing import play
from rules_engine.bots.files import BotFile
from rules_engine.client import login
from rules_engine.client.invitations import Policy
from rules_engine.client.runner import Runner
from rules_engine.client.site import Site, SiteError, address
from rules_engine.commands.bot import main
from tests.cast import make_user, move, open_table, seen_by, start_table
from tests.games.api.client import Api

HEAD = "def choose(game, view, moves, rng):\n"


@pytest.fixture
def bot_file(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.delenv("KINGPOST_TOKEN", raising=False)
    path = tmp_path / "mine.py"
    path.write_text(f"{HEAD}    return moves[0]\n")
    return path


@pytest.fixture
def said():
    return []


@pytest.fixture
def start(live_server, east, bot_file, said):
    def start(**policy):
        site = Site(live_server.url, said.append, tokens.issue(east, "bot")[1])
        runner = Runner(site, BotFile(str(bot_file)), Policy(**policy), Random(0))
        runner.catch_up()
        return runner

    return start


def seat_of(table, user):
    return Seat.objects.filter(table=table, user=user).values_list("status", flat=True).first()


def test_it_gets_the_apis_view_and_plays_each_turn_from_the_feed(start, bot_file, north, east, capsys):
    bot_file.write_text(f"{HEAD}    print(repr(view))\n    return moves[0]\n")
    table = start_table("suit-game", north, east)
    view = Api(east).table(table)["view"]
    runner = start()
    assert capsys.readouterr().err.splitlines()[0] == repr(view)
    while seen_by(table, north).my_turn:
        move(table, north)
        runner.read_feed(0)
    assert Table.objects.get().status == "finished"
    assert runner.seated == set()


@pytest.mark.parametrize(
    ("policy", "status"),
    [
        ({}, "taken"),
        ({"games": {"suit-game"}, "inviters": {"north"}, "accept": "unrated"}, "taken"),
        ({"accept": "none"}, "invited"),
        ({"games": {"jocasta"}}, None),
        ({"inviters": {"west"}}, None),
        ({"accept": "rated"}, None),
    ],
)
def test_flags_choose_the_invitations(start, north, east, policy, status):
    runner = start(**policy)
    table = open_table("suit-game", north, east)
    runner.read_feed(0)
    assert seat_of(table, east) == status


def test_an_invitation_waits_for_room(start, north, east):
    playing, waiting = start_table("suit-game", north, east), open_table("suit-game", north, east)
    runner = start(most_tables=1)
    assert seat_of(waiting, east) == "invited"
    play.resign(playing.id, north)
    runner.read_feed(0)
    assert seat_of(waiting, east) == "taken"


def test_a_failure_holds_up_one_table_until_the_file_is_mended(start, bot_file, north, east, said):
    bot_file.write_text(f"{HEAD}    return 'play 99' if game == 'suit-game' else view['hnad']\n")
    illegal, failing = start_table("suit-game", north, east), start_table("jocasta", east, north)
    runner = start()
    reason = seen_by(illegal, east).why_not("play 99")
    assert f'answered "play 99", which is illegal. {reason}' in "".join(said)
    assert re.search(r'mine.py", line 2.*KeyError: .hnad', "".join(said), re.DOTALL)
    bot_file.write_text(f"{HEAD}    return moves[0]\n")
    os.utime(bot_file, (1, 1))
    runner.read_feed(0)
    assert not any(seen_by(table, east).my_turn for table in (illegal, failing))


def test_a_table_whose_game_is_missing_is_passed_over(start, packages, north, east):
    packages.install()
    start_table("high-card", east, north)
    packages.remove()
    other = start_table("suit-game", north, east)
    start()
    assert not seen_by(other, east).my_turn


def test_it_finds_its_place_again_when_its_cursor_is_refused(start, north, east):
    runner = start()
    runner.cursor, runner.site.sleep = "999", lambda seconds: None
    table = start_table("suit-game", north, east)
    runner.read_feed(0)
    assert not seen_by(table, east).my_turn


def test_it_waits_as_long_as_a_rate_limit_asks(start, settings, wait, said):
    runner, pauses = start(), []
    settings.KINGPOST_API_RATE = "1/min"
    runner.site.sleep = lambda seconds: (pauses.append(seconds), wait(seconds=seconds + 1))
    assert runner.site.get("me/")["username"] == "east"
    assert len(pauses) == 1
    assert pauses[0] > 30
    assert said == ["The site asks for fewer requests. Waiting to try again.", "Carrying on."]


def test_it_logs_in_once_and_again_when_the_token_is_revoked(
    live_server, bot_file, east, client, monkeypatch
):
    client.force_login(east)
    links = []

    def approve(words):
        for link in re.findall(r"open (\S+)", words):
            links.append(link)
            client.post(link, {"action": "allow", "account": east.pk, "scopes": ["read", "play"]})

    monkeypatch.setattr("rules_engine.commands.bot._say", approve)
    monkeypatch.setattr("accounts.oauth.devices.INTERVAL_SECONDS", 0)
    command = [str(bot_file), "--site", live_server.url, "--until-done"]
    assert (main(command), main(command), len(links)) == (0, 0, 1)
    assert stat.S_IMODE(login.token_file(Site(live_server.url, print)).stat().st_mode) == 0o600
    east.tokens.all().delete()
    assert (main(command), len(links)) == (0, 2)


def test_an_inviter_may_be_named_without_accents(live_server, bot_file, east, monkeypatch, capsys):
    table = open_table("suit-game", make_user("Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}"), east)
    monkeypatch.setenv("KINGPOST_TOKEN", tokens.issue(east, "bot")[1])
    monkeypatch.setattr(Runner, "run", lambda runner, until_done: runner.catch_up())
    assert main([str(bot_file), "--site", live_server.url, "--from", "zoe,nobody"]) == 0
    assert seat_of(table, east) == "taken"
    assert 'Nobody on the site is called "nobody"' in capsys.readouterr().err


def test_a_bad_token_or_game_is_named(live_server, bot_file, east, monkeypatch, capsys):
    command = [str(bot_file), "--site", live_server.url, "--until-done"]
    monkeypatch.setenv("KINGPOST_TOKEN", "kp_wrong")
    assert main(command) == 1
    assert "refuses the token in KINGPOST_TOKEN" in capsys.readouterr().err
    monkeypatch.setenv("KINGPOST_TOKEN", f" {tokens.issue(east, 'bot', ['read'])[1]}\r\n")
    assert main([*command, "--game", "chess"]) == 2
    assert 'no game "chess"' in capsys.readouterr().err
    start_table("suit-game", east, "easy")
    assert main(command) == 1
    assert "lacks the play scope" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("games.example.org", "https://games.example.org"),
        (" HTTPS://Games.Example.org/api/v1/ ", "https://games.example.org"),
        ("localhost:8000/tables/abc/", "http://localhost:8000"),
    ],
)
def test_an_address_may_be_typed_loosely(typed, origin):
    assert address(typed) == origin


@pytest.mark.parametrize(
    "typed", ["", "file:///tmp", "http://a b", "localhost:port", "http://me:pw@localhost"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(SiteError):
        address(typed)
