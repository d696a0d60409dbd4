"""The small club in a release's fixture. These functions run inside a site, not in pytest's process."""

from django.test import Client

from accounts import tokens
from accounts.models import User
from accounts.oauth import apps
from games.domain.clock import Clock
from games.models import Notice, Table
from games.notices.webhooks import managing
from games.perspective import Perspective
from games.services.people import blocks, reports
from games.services.playing import play, queues, talk
from games.services.results import reviews
from games.store import lookup
from rules_engine import codec, registry
from tests.cast import make_user, open_table, play_on, seen_by, start_table, work
from tests.harness.push_service import Phone
from tests.upgrades.python_names import listing as python_names  # noqa: F401


def found():
    """For each game, a running table with every option on and a finished one. Gives the records."""
    north, east = make_user("north"), make_user("east")
    records = {}
    for game in registry.games():
        holders = [north, east, "easy", "random"][: max(game.seat_counts)]
        options = {option.name: option.values[-1] for option in game.options}
        bank = Clock(bank=604800, increment=43200, cap=1209600, weekend_zone="Europe/London")
        table = start_table(game.slug, *holders, options=options, clock=bank, seed=2)
        table = play_on(table, until=lambda table: table.log_length > 5)
        assert table.status == "playing"
        if offers := seen_by(table, east).queue_offers:
            queues.set_queue(table.id, east, [offers[0].move])
        table = start_table(game.slug, *holders, rated=game.skill, seating="random", seed=3)
        if game.slug == "kingdom-battle":
            play.resign(table.id, east)
        table = play_on(table)
        records[game.slug] = seen_by(table, north).record() | {"expected_winners": table.winners}
    open_table("jocasta", north, east)
    work()
    return records


def furnish():
    """Gives north one of everything else that a member stores. Returns a token and the API paths to read."""
    north, east = User.objects.get(username="north"), User.objects.get(username="east")
    running = Table.objects.get(slug="jocasta", status="playing")
    talk.say(running.id, east, "Good luck, <north> \N{FOUR LEAF CLOVER}")
    talk.set_note(running.id, north, "East likes the left lane.")
    reports.report(north, east, "Slow play.", running.id)
    blocks.block(north, make_user("stranger"))
    reviewed = lookup.table(Table.objects.get(slug="jocasta", status="finished").id)
    reviews.ask(reviewed, north)
    deserted = start_table("four-kingdoms", north, "easy", "easy", "easy")
    play.resign(deserted.id, north)
    app, _ = apps.register(east, "Pocket Board", "public", ["http://127.0.0.1/done"])
    webhook = managing.add(north, "https://hooks.example.org/turns", app_id=app.pk)
    managing.switch(north, webhook.pk, active=False)
    work()
    paths = ["me/", "me/blocks/", "webhooks/", "people/north/ratings/", f"tables/{reviewed.id}/review/"]
    paths += [f"tables/{running.id}/{part}/" for part in ("chat", "note")]
    token = tokens.issue(north, "fixture")[1]
    return {"token": token, "paths": paths + _compete(token, tokens.issue(east, "fixture")[1])}


def _compete(north, east):
    """Adds a club, its tournament and ladder, a daily deal and a device. Gives the paths."""

    def post(token, path, **body):
        answer = _client(token).post(f"/api/v1/{path}", body, "application/json")
        assert answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    made = post(north, "clubs/", name="Caf\N{LATIN SMALL LETTER E WITH ACUTE} & Cards")
    club = f"clubs/{made['id']}/"
    players = [north, east, *(tokens.issue(make_user(name), "fixture")[1] for name in ("south", "west"))]
    for token in players[1:]:
        post(token, f"{club}join/", invite=made["invite"])
    post(north, f"{club}announcements/", text="The season starts today.")
    terms = {"game": "four-kingdoms-match", "options": {"laps": "1"}, "duplicate": True}
    made = post(north, "tournaments/", name="Winter", format="round-robin", club=made["id"], **terms)
    tournament = f"tournaments/{made['id']}/"
    for token in players:
        post(token, f"{tournament}enter/")
    post(north, f"{tournament}start/")
    for token in (east, north):
        post(token, f"{club}ladders/suit-game/join/")
    post(north, f"{club}ladders/suit-game/challenges/", username="east")
    post(north, "daily/")
    work()
    # Only the site that is frozen allows this address, so the tests that open it send nothing.
    post(north, "me/devices/", **Phone("http://127.0.0.1:9/fixture").subscription)
    lists = [f"{club}{part}/" for part in ("members", "announcements", "ladders/suit-game")]
    return [club, *lists, f"{tournament}log/", "me/devices/"]


def _client(token):
    return Client(headers={"Authorization": f"Bearer {token}", "Host": "127.0.0.1"})


def answers(token, paths):
    found = {path: _client(token).get(f"/api/v1/{path}") for path in paths}
    assert {path: answer.status_code for path, answer in found.items()} == dict.fromkeys(paths, 200)
    return {path: answer.json() for path, answer in found.items()}


def shown():
    """What north is shown of each of their started tables: the view, and the last events."""
    north = User.objects.get(username="north")
    found = {}
    started = Table.objects.filter(seats__user=north).exclude(started_at=None)
    for table in lookup.tables(list(started.values_list("pk", flat=True))):
        seen = Perspective(table, north.pk)
        steps = seen.history(limit=seen.step_count)
        assert all(step.text for step in steps)
        found[table.id] = {
            "prompt": seen.prompt,
            "moves": {choice.move: True for choice in seen.choices},
            "view": codec.encode(seen.view),
            "events": [[event.type for event in step.events] for step in steps[-5:]],
        }
    return found


def finish():
    """Plays every running table to its end. Gives the statuses, and how many results were mailed."""
    # Counted by id, because old notices are pruned meanwhile.
    later = Notice.objects.filter(pk__gt=Notice.objects.latest("pk").pk)
    work()
    statuses = [play_on(table).status for table in Table.objects.filter(status="playing")]
    work()
    return statuses, later.filter(kind="game_over", mail="sent").count()
