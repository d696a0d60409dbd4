"""What may leave a table, on every route, and which modules may write one."""

import re
import sys
from pathlib import Path

import pytest
from django.core import mail
from django.db import connection
from django.template import engines
from django.urls import get_resolver

from games.models import Seat, Table
from games.models.redacted import redact
from games.perspective import Perspective
from games.services.people import exports
from games.services.playing import play
from tests.cast import move, seen_by, start_table, work
from tests.games.api.client import Api

CANARY = "canary"


def table_routes(patterns, prefix="/"):
    """Every page and API route that takes a table's id and nothing else."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from table_routes(pattern.url_patterns, route)
        elif re.fullmatch(r"[^<]*/tables/<[^>]+>/[^<]*", route):
            yield route


@pytest.mark.parametrize("finished", [False, True])
def test_no_route_mail_or_export_shows_a_closed_seed_or_another_seat_s_plans(
    finished, north, east, client, monkeypatch, wait
):
    table = start_table("kingdom-battle", north, east, seed=0xC0FFEE << 200)
    if finished:
        play.resign(table.id, east)
        monkeypatch.setattr(Perspective, "seed_is_open", False)
    wait(hours=1)
    Seat.objects.filter(user=east).update(queue=[CANARY], dropped=[CANARY], hint=CANARY, entropy=CANARY)
    client.force_login(north)
    api = Api(north).client
    answers = {}
    for route in table_routes(get_resolver().url_patterns):
        path = re.sub("<[^>]+>", table.id, route)
        answers[route] = (api if route.startswith("/api/") else client).get(path)
    opened = {route for route, answer in answers.items() if answer.status_code == 200}
    assert opened >= {"/tables/<str:table_id>/", "/tables/<str:table_id>/position/", "/api/v1/tables/<id>/"}
    assert not [route for route in opened if route.endswith(("/record/", "/hands/"))]
    assert mail.outbox
    texts = [answer.text for answer in answers.values() if not answer.streaming]
    texts += [*(letter.body for letter in mail.outbox), *exports.export(north)]
    assert not [text for text in texts if table.seed in text or CANARY in text.lower()]


def test_the_template_watch_sees_rows_that_are_given_or_reached(north, east, template_faults):
    table = start_table("suit-game", north, east)
    template = engines["django"].from_string("{{ user.seats.first.hint }}{{ table.seed }}")
    template.render({"user": north, "table": redact(table), "rows": [{"seen": seen_by(table, north)}]})
    assert template_faults == [
        "given None.rows.0.seen",
        "read hint of a stored Seat",
        "read seed, which RedactedTable lacks",
    ]
    template_faults.clear()


def test_play_writes_tables_seats_and_the_log_only_through_a_change(north, east):
    table, writers = start_table("suit-game", north, east), set()

    def watch(execute, statement, *arguments):
        if re.search(r'(INSERT INTO|UPDATE|DELETE FROM) "?games_(table|seat|entry)\b', statement):
            frame = sys._getframe()
            while not re.match(r"games\.(?!store\.sql)", frame.f_globals["__name__"]):
                frame = frame.f_back
            writers.add(frame.f_globals["__name__"])
        return execute(statement, *arguments)

    with connection.execute_wrapper(watch):
        move(table, north)
        move(table, east)
        play.resign(table.id, east)
        work()
    assert Table.objects.get().status == Table.Status.FINISHED
    # The sweep leases due work by moving its due time.
    assert {name for name in writers if not name.startswith("games.work.")} == {
        "games.services.locked.change"
    }


def test_only_the_log_module_makes_entries():
    root = Path(__file__).parents[2] / "games"
    makes_one = re.compile(r"(?<!class )\bEntry\(|(Entry\.objects|entries)\.\w*create\(|change\.entries\.")
    makers = [path for path in root.rglob("*.py") if makes_one.search(path.read_text())]
    assert makers == [root / "services/locked/log.py"]
