"""When a game's package is removed, its tables say so and wait, and everything else works."""

import json
import logging
from io import StringIO

import pytest
from django.core.management import call_command
from django.db.models import Q
from django.test import Client

from accounts import tokens
from games.domain.clock import Clock
from games.domain.refusals import WrongStatus
from games.models import Seat, Table
from games.models.ratings import RatingChange
from games.operations import audits, timelines
from games.services.people import deletion, exports, suspensions
from games.services.playing import play, vacations
from tests.browser import pages
from tests.cast import move, open_table, play_on, seen_by, start_table, work
from tests.games.services.tournaments import season

DAY = 86400


@pytest.fixture
def tables(packages, north, east, wait):
    """One in each state. The package is then removed, before any worker has seen them."""
    packages.install()
    terms = {"visibility": "public", "clock": Clock(DAY), "on_timeout": "forfeit"}
    made = {
        "playing": start_table("high-card", north, east, **terms),
        "bot": start_table("high-card", "random", north),
        "finished": play_on(start_table("high-card", north, east, rated=True, **terms)),
        "open": open_table("high-card", east, None, **terms),
        "invited": open_table("high-card", east, north),
    }
    packages.remove()
    return made


def member(user):
    client = Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'test')[1]}"})
    client.force_login(user)
    return client


def verify():
    call_command("verify", stdout=(said := StringIO()))
    return said.getvalue()


def test_nothing_runs_out_or_fails_and_play_goes_on_when_it_is_back(
    tables,
    packages,
    north,
    east,
    wait,
    caplog,
    mailoutbox,
):
    table = tables["playing"]
    prompt = seen_by(table, north).prompt
    for _ in range(3):
        work()
        wait(days=1)
    assert not Seat.objects.filter(Q(awaited=True) | Q(deadline__isnull=False) | ~Q(left="")).exists()
    assert not Table.objects.exclude(fault="").exists()
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []
    assert "high-card is not installed, so 3 tables could not be replayed" in verify()

    packages.install()
    with pytest.raises(WrongStatus, match="restart in a moment"):
        play.resign(table.id, north)
    mailoutbox.clear()
    work()
    seen = seen_by(table, north)
    assert (seen.my_turn, seen.prompt) == (True, prompt)
    assert (seen.deadline - seen.seat.turn_started_at).total_seconds() == DAY
    assert "It is back" in seen.latest(1)[0].text
    assert seen_by(tables["bot"], north).my_turn
    wait(minutes=20)
    work()
    assert any("your turn" in mail.subject.lower() for mail in mailoutbox)
    assert RatingChange.objects.count() == 2
    move(table, north, "keep")
    assert move(table, east, "keep").status == "finished"
    assert "Checked 5 tables" in verify()


def test_a_deadline_that_passes_before_the_first_sweep_costs_nothing(tables, packages, north, wait):
    wait(days=2)
    work()
    packages.install()
    work()
    assert seen_by(tables["playing"], north).my_turn


@pytest.mark.parametrize("swept", [False, True])
def test_every_page_and_route_answers(tables, north, swept, monkeypatch):
    if swept:
        work()
    client = member(north)
    monkeypatch.setattr(pages, "NOT_OURS_TO_DRAW", ("admin/",))
    routes = dict(pages.routes())
    given = {"name": "north", "username": "north", "slug": "high-card", "game": "high-card"}
    for route, names in routes.items():
        at_a_table = "table_id" in names or "/tables/<id>" in route
        if "^" in route or "schema" in route or (set(names) - given.keys() and not at_a_table):
            continue
        for table in tables.values() if at_a_table else [tables["playing"]]:
            url = pages._address(
                route, {name: given.get(name, 1 if name == "number" else table.id) for name in names}
            )
            answers = [client.get(url)]
            if at_a_table:
                answers += [client.post(url, {"move": "keep", "prompt": "0"}, "application/json")]
            for answer in answers:
                assert answer.status_code < 500 or b"is not installed" in answer.content, url


def test_pages_and_the_api_say_so(tables, north):
    work()
    client, table = member(north), tables["playing"]
    assert "not installed" in client.get("/").text
    for one in tables.values():
        assert "High Card is not installed" in client.get(one.get_absolute_url()).text
    listed = client.get("/api/v1/tables/").json()["results"]
    assert {(one["game_missing"], one["view"], one["my_turn"]) for one in listed} == {(True, None, False)}
    assert client.get(f"/api/v1/tables/{table.id}/").json()["game_missing"]
    body = {"move": "keep", "prompt": seen_by(table, north).prompt}
    refusal = client.post(f"/api/v1/tables/{table.id}/moves/", body, "application/json").json()
    assert refusal["code"] == "game_missing"


def test_an_export_a_vacation_and_a_restore_work(tables, packages, north):
    work()
    exported = json.loads("".join(exports.export(north)))
    assert sum(one.get("game_missing", False) for one in exported["tables"]) == 2
    assert [one["record"]["game"] for one in exported["tables"] if "record" in one] == ["high-card"]
    vacations.set_vacation(north, 2)
    timelines.start()
    assert not Seat.objects.filter(deadline__isnull=False).exists()
    packages.install()
    work()
    assert "restored from a backup" in seen_by(tables["playing"], north).latest(2)[0].text
    assert "Checked 5 tables" in verify()


def test_an_export_keeps_my_moves_and_none_of_another_s_secrets(packages, north, east):
    packages.install()
    table = move(start_table("high-card", north, east), north, "keep")
    shown = {user: seen_by(table, user).history() for user in (north, east)}
    packages.remove()
    for user, moves in ((north, ["keep"]), (east, [])):
        steps = json.loads("".join(exports.export(user)))["tables"][0]["steps"]
        assert [step["my_move"] for step in steps if step["my_move"]] == moves
        assert [[event["data"] for event in step["events"]] for step in steps] == [
            [event.data for event in step.events] for step in shown[user]
        ]


def test_someone_suspended_meanwhile_gets_a_stand_in(tables, packages, east):
    east.is_active = False
    east.save()
    suspensions.clear_tables(east)
    work()
    packages.install()
    work()
    assert seen_by(tables["playing"], east).seat.stand_in == "holding"


def test_someone_who_deleted_their_account_meanwhile_has_resigned(tables, packages, north, east):
    work()
    deletion.delete_account(east)
    packages.install()
    work()
    assert seen_by(tables["playing"], north).table.winners == [0]
    assert audits.audit(tables["playing"].id).faults == ()


def test_a_board_that_fails_to_load_is_named_and_shown_in_words(packages, north, caplog):
    (folder := packages.folder / "my_game").mkdir()
    (folder / "__init__.py").write_text("from kingpost_high_card import GAME")
    (folder / "board.py").write_text("import no_such_thing")
    packages.install(target="my_game:GAME")
    page = member(north).get(start_table("high-card", north, "random").get_absolute_url())
    assert "plain-board" in page.text
    assert "The board of high-card, of the package kingpost-high-card 1.0, failed to load" in caplog.text


def test_a_tournament_waits_too_and_then_finishes(packages, north, east, south, wait, caplog):
    packages.install()
    cup, unstarted = (
        make(north, [north, east, south], game="high-card") for make in (season.started, season.made)
    )
    play_on(season.running(cup)[0])
    packages.remove()
    work()
    client = member(north)
    for path in ("tournaments/", f"tournaments/{cup.pk}/", f"tournaments/{unstarted.pk}/"):
        assert (client.get(f"/{path}").status_code, client.get(f"/api/v1/{path}").status_code) == (200, 200)
    assert client.post(f"/api/v1/tournaments/{unstarted.pk}/start/").json()["code"] == "game_missing"
    assert "failed" not in caplog.text
    packages.install()
    wait(minutes=6)
    assert season.play_out(cup).tournament.status == "finished"
