"""The console command: its errors, and what it does before a command runs."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.programs import free_port


def refusal(site, *arguments):
    done = site.command(*arguments, check=False)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("arguments", "env", "cause"),
    [
        (["srve"], {}, "Did you mean serve?"),
        (["serve", "--port", "70000"], {}, "--port"),
        (["worker", "--queue", "mail"], {}, "--queue"),
        (["serve", "--port", "0"], {"KINGPOST_SWEEP_SECONDS": "soon"}, "KINGPOST_SWEEP_SECONDS"),
        (["check"], {"KINGPOST_DATA_DIR": "/dev/null/data"}, "KINGPOST_DATA_DIR"),
    ],
)
def test_a_mistake_gets_one_plain_line(make_site, arguments, env, cause):
    assert cause in refusal(make_site(brand_new=True, **env), *arguments)


def test_a_port_in_use_gets_one_plain_line(make_site):
    site = make_site()
    with socket.create_server(("127.0.0.1", site.port)):
        assert "already in use" in refusal(site, "serve", "--port", site.port)


def test_an_unreachable_database_gets_one_plain_line_without_its_password(make_site):
    site = make_site(brand_new=True, DATABASE_URL=f"postgres://club:hunter2@127.0.0.1:{free_port()}/kingpost")
    message = refusal(site, "serve", "--port", "0")
    assert "DATABASE_URL" in message and "hunter2" not in message


def test_help_and_replay_load_no_django_and_make_no_data_folder(make_site):
    site = make_site(brand_new=True, PYTHONPROFILEIMPORTTIME="1")
    record = {"format": 1, "game": "john-o-groats", "rules": 1, "players": 2, "log": []}
    (site.folder / "record.json").write_text(json.dumps(record))
    replay, usage = site.command("replay", "record.json"), site.command("--help")
    assert json.loads(replay.stdout)["over"] is False
    assert "adduser" in usage.stdout
    assert "config.cli" in replay.stderr and "django" not in replay.stderr + usage.stderr
    assert not site.data_dir.exists()


def test_commands_that_race_on_a_new_database_migrate_it_once(make_site, stack):
    site = make_site(brand_new=True, **stack)
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(site.adduser, ["north", "east"]))) == 2


def test_an_https_site_passes_the_deployment_checks(make_site):
    site = make_site(KINGPOST_SITE_URL="https://games.example.org")
    assert "no issues" in site.command("check", "--deploy", "--tag", "security").stdout
