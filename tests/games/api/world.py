"""The people and the table that every route is tried on, and the list of the routes."""

from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

from django.db import transaction
from drf_spectacular.generators import EndpointEnumerator

from accounts.models import User
from games.api.operations import Operation, declared, needed_scope
from games.models import Table
from games.services.opening import lobby
from games.services.playing import play
from games.store import lookup
from tests.cast import make_user, open_table, start_table
from tests.games.api.scenes import Call, all_scenes

ROLES = ("owner", "partner", "opponent", "stranger")
STAGES = ("playing", "waiting", "finished")


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    operation: Operation | None
    scope: str

    def __str__(self):
        return f"{self.method} {self.path.removeprefix('/api/v1/')}"

    @property
    def at_table(self):
        return "/tables/{id}/" in self.path

    @property
    def stages(self):
        """The stages in which to try it."""
        if scene := all_scenes().get(self.operation.name):
            return (scene[0],)
        return STAGES if self.at_table else STAGES[:1]

    def arrange(self, world):
        """Sets its scene, if it has one, and returns all that there is to send."""
        _, arrange = all_scenes().get(self.operation.name, (None, lambda world: None))
        call = arrange(world) or Call()
        path = {"id": world.table.id} if self.at_table else {}
        body = self.operation.example if call.body is None else call.body
        return Call({**path, **self.operation.path, **call.path}, body, call.query)

    def send(self, api, call):
        path = self.path.removeprefix("/api/v1/").format(**call.path)
        return api.send(self.method, f"{path}?{urlencode(call.query)}", call.body)


@cache
def endpoints():
    found = EndpointEnumerator().get_api_endpoints()
    return [
        Endpoint(method, path, declared(view.cls, method), needed_scope(view.cls, method))
        for path, _, method, view in found
    ]


@dataclass(frozen=True)
class World:
    table: Table
    owner: User
    opponent: User
    partner: User
    stranger: User


def make_people():
    return {role: make_user(role) for role in ROLES}


def make_world(people, stage):
    """Four Kingdoms, with a bot in the last seat. While it waits, that seat is open."""
    seated = (people["owner"], people["opponent"], people["partner"])
    if stage == "waiting":
        table = open_table("four-kingdoms", *seated, None, hold=True)
        lobby.join(table.id, people["partner"])
    else:
        table = start_table("four-kingdoms", *seated, "random")
    for person in seated:
        if stage == "finished" and table.status == Table.Status.PLAYING:
            table = play.resign(table.id, person)
    assert table.status == stage
    return World(lookup.table(table.id), **people)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
