"""What a newcomer would use on a real site: the guide, a client generator and the reference page."""

import importlib
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from tests.harness.environment import ROOT, clean_environment
from tests.harness.programs import require

GUIDE = ROOT / "docs/clients/api.md"
PROGRAMS = Path(sys.executable).parent


def run(command, folder, **variables):
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    env = clean_environment(PATH=path, no_proxy="*", NO_PROXY="*", **variables)
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_guides_commands_print_what_it_says(api_site, tmp_path):
    require("curl", package="curl")
    require("jq", package="jq")
    commands, printed = (
        re.findall(f"```{kind}\n(.*?)```", GUIDE.read_text(), re.S) for kind in ("sh", "text")
    )
    assert len(commands) == len(printed) > 0
    shell = ["bash", "-euo", "pipefail", "-c", "".join(commands)]
    assert run(shell, tmp_path, SITE=api_site.url, TOKEN=api_site.adduser("north")) == "".join(printed)


def test_a_generated_client_finishes_every_game(api_site, tmp_path, monkeypatch):
    (tmp_path / "generator.json").write_text('{"post_hooks": []}')
    generate = "generate --meta none --fail-on-warning --config generator.json --output-path generated"
    run(["openapi-python-client", *generate.split(), "--url", f"{api_site.url}/api/v1/schema/"], tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("generated.models")
    client = importlib.import_module("generated").AuthenticatedClient(
        api_site.url,
        api_site.adduser("south"),
        raise_on_unexpected_status=True,
        httpx_args={"trust_env": False},
    )

    def call(operation, *path, **sent):
        answer = importlib.import_module(f"generated.api.{operation}").sync(*path, client=client, **sent)
        assert not isinstance(answer, models.Problem), answer
        return answer

    with client:
        games = call("catalogue.list_games").results
        for game in games:
            seats = [models.SeatInput(user="south"), *[models.SeatInput(bot="random")] * (game.seats[0] - 1)]
            call("tables.open_table", body=models.TableInput(game=game.slug.value, seats=seats))
        play_out(call, models)
        finished = {table.game: table for table in call("tables.list_tables").results}
        for game in games:
            table = finished[game.slug]
            assert (table.status.value, type(table.view).__name__) == ("finished", game.view_schema)
            steps = call("history.get_history", table.id, cursor=max(table.history_length - 20, 0)).results
            assert isinstance(steps[-1].events[-1], models.TableFinishedEvent)
            assert call("history.get_record", table.id).seed == table.seed


def play_out(call, models):
    rng, give_up = Random(1), time.monotonic() + 240
    playing = models.ListTablesStatus.PLAYING
    cursor = call("events.list_events", after="now").cursor
    while tables := call("tables.list_tables", status=playing).results:
        assert time.monotonic() < give_up, [table.game for table in tables]
        if not any(table.my_turn for table in tables):
            cursor = call("events.list_events", after=cursor, wait=5).cursor
        for table in tables:
            while table.my_turn:
                move = models.MoveInput(rng.choice(table.legal_moves).move, table.prompt)
                table = call("play.make_move", table.id, body=move)


def test_the_reference_page_calls_the_api_under_the_strict_policy(api_site, browser, tmp_path):
    token, page, faults = api_site.adduser("east"), browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda sent: sent.url.startswith((api_site.url, "data:")) or faults.append(sent.url))
    assert "unsafe" not in page.goto(f"{api_site.url}/api/docs/").headers["content-security-policy"]
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator("#auth-bearer-value").fill(token)
    page.locator("#auth-bearer-value").press("Enter")
    page.locator(".close-modal").click()
    page.get_by_text("Get the account that the token belongs to").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text('"east"').wait_for()
    page.screenshot(
        path=tmp_path / "reference.png", full_page=True, clip={"x": 0, "y": 0, "width": 1280, "height": 1900}
    )
    assert faults == []
