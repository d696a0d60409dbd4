"""`kingpost backup` and `restore`, in this process and between real sites."""

import gzip
import io
import threading
from unittest import mock

import pytest
import requests
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts import tokens
from accounts.models import User
from games.models import Table
from games.models.shared_deals import SharedDeal
from games.operations import archive, database
from games.services.competitions import clubs, disputes, ladder_results, ladders, members
from games.services.playing import play
from tests.cast import make_user, move, seen_by, start_table
from tests.games.services.tournaments import season
from tests.harness.programs import wait_for
from tests.harness.remote import Remote

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    call_command(*map(str, arguments), stdout=io.StringIO())


def rows_in(path):
    """By model, and in an order that no database's collation decides."""
    found = {}
    for line in list(archive.read(path))[1:-1]:
        if isinstance(line, dict):
            rows = found[line["model"], line["last_id"]] = {}
        else:
            rows[line[0]] = line
    return found


@pytest.fixture
def table(north, east):
    return start_table("john-o-groats", north, east)


@pytest.fixture
def saved(table, tmp_path):
    run("backup", tmp_path / "site.backup")
    return tmp_path / "site.backup"


def move_once(table):
    seat = next(seat for seat in seen_by(table, None).table.all_seats if seat.awaited)
    return move(table, seat.user)


def test_a_move_during_a_backup_neither_waits_nor_shows_in_it(table, saved, tmp_path):
    last_id, movers = database.last_id, []

    def play():
        move_once(table)
        connection.close()

    def move_meanwhile(model):
        if not movers:
            movers.append(threading.Thread(target=play))
            movers[0].start()
            movers[0].join(15)
            assert not movers[0].is_alive()
        return last_id(model)

    with mock.patch.object(database, "last_id", move_meanwhile):
        run("backup", tmp_path / "during")
    assert Table.objects.get().log_length == table.log_length + 1
    assert list(rows_in(tmp_path / "during").values()) == list(rows_in(saved).values())
    assert saved.stat().st_mode & 0o777 == 0o600


def test_a_restored_tournament_plays_on_and_makes_each_fixture_once(north, east, south, tmp_path):
    league = season.started(north, [north, east, south], at_once=1)
    run("backup", tmp_path / "site.backup")
    season.play_out(league)
    run("restore", tmp_path / "site.backup", "--replace")
    assert len(season.running(league)) == Table.objects.count() == 1
    assert season.play_out(league).tournament.status == "finished"
    assert (season.points(league), Table.objects.count()) == ({"east": 4, "north": 2, "south": 0}, 3)


def test_a_restored_club_keeps_its_link_ladder_and_pause(north, east, tmp_path):
    club = clubs.create(north, "Tuesday Club")
    for user in (north, east):
        members.join(club.id, user, club.invite)
        ladders.join(club.id, "jocasta", user)
    table = disputes.pause(ladders.challenge(club.id, "jocasta", east, "north").id, north, "Dispute", 10)
    run("backup", tmp_path / "site.backup")
    clubs.close(club.id, north)
    run("restore", tmp_path / "site.backup", "--replace")
    run("verify")
    assert all(s.deadline > table.paused_until for s in seen_by(table, None).table.all_seats if s.awaited)
    assert members.join(club.id, make_user("south"), club.invite) == club
    play.resign(table.id, north)
    ladder_results.settle(table.id)
    assert [rung.member.user for rung in ladders.rungs(club)] == [east, north]


def test_a_backup_that_fails_keeps_the_last_one(saved):
    before = saved.read_bytes()
    full = mock.patch.object(database, "last_id", side_effect=OSError(28, "No space left on device"))
    with full, pytest.raises(CommandError, match="No space"):
        run("backup", saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_a_backup_never_overwrites_the_site():
    with pytest.raises(CommandError, match="own files"):
        run("backup", settings.KINGPOST_DATA_DIR / "secret_key")


def edited(old, new):
    return lambda content: gzip.compress(gzip.decompress(content).replace(old, new, 1))


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda content: b"", "damaged"),
        (lambda content: content[:-9], "damaged"),
        (lambda content: content[:500] + bytes([content[500] ^ 1]) + content[501:], "damaged"),
        (lambda content: gzip.compress(b"[]\n"), "damaged"),
        (edited(b'"kingpost_backup":1', b'"kingpost_backup":2'), "later version"),
        (edited(b"0001_initial", b"9999_future"), "lacks the migration"),
        # Found only after the old tables have been dropped.
        (edited(b'"east"', b'"north"'), "refused a row of accounts.User"),
    ],
)
def test_a_bad_file_changes_nothing(table, saved, damage, said):
    saved.write_bytes(damage(saved.read_bytes()))
    moved = move_once(table)
    with pytest.raises(CommandError, match=said):
        run("restore", saved, "--replace")
    assert move_once(table).log_length == moved.log_length + 1


def test_a_site_with_data_is_replaced_only_when_told(saved):
    make_user("latecomer")
    with pytest.raises(CommandError, match="--replace"):
        run("restore", saved)
    assert User.objects.count() == 3
    run("restore", saved, "--replace")
    assert User.objects.count() == 2


def test_a_backup_of_an_older_schema_is_migrated(table, tmp_path):
    call_command("migrate", "sessions", "zero", verbosity=0)
    run("backup", tmp_path / "old")
    run("restore", tmp_path / "old", "--replace")
    assert ("sessions", "0001_initial") in MigrationRecorder(connection).applied_migrations()
    # The note of the restore, and the move.
    assert move_once(table).log_length == table.log_length + 2


def test_a_site_moves_to_postgresql_whole(north, east, table, client, make_site, postgres, tmp_path):
    # A later migration added the table's key to its deal, and the deal's row comes after the table's.
    start_table("suit-game", north, east, deal=SharedDeal.objects.create())
    _, token = tokens.issue(north, "phone")
    client.force_login(north)
    make_user("gone").delete()
    run("backup", tmp_path / "before")
    site = make_site(brand_new=True, DATABASE_URL=postgres.create_database())
    site.command("restore", tmp_path / "before", "--nothing-lost")
    site.command("backup", tmp_path / "after")
    assert rows_in(tmp_path / "after") == rows_in(tmp_path / "before")
    assert (site.data_dir / "secret_key").read_text() == settings.SECRET_KEY

    site.start("web")
    remote = Remote(site, token)
    remote.move(remote.get("tables/?turn=mine")["results"][0])
    cookies = {"sessionid": client.cookies["sessionid"].value}
    page = remote.session.get(f"{site.url}/accounts/settings/", cookies=cookies, allow_redirects=False)
    assert page.status_code == 200


def test_a_running_site_is_not_restored_over(make_site, tmp_path):
    site, backup = make_site(KINGPOST_SWEEP_SECONDS=1), tmp_path / "site.backup"
    site.start()
    wait_for(lambda: requests.get(f"{site.url}/healthz", timeout=30).json()["sweep"], "a sweep")
    site.command("backup", backup)
    refused = site.command("restore", backup, "--replace", check=False)
    assert (refused.returncode, "This site is running" in refused.stderr) == (1, True)
    site.stop()
    assert "Restored" in site.command("restore", backup, "--replace").stdout
