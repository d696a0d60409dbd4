"""Every route, as every kind of caller. The routes are found from the URLs, so none can be left out."""

import pytest

from accounts.models import Scope
from games.api import urls
from games.api.operations import Who
from games.api.views.base import Route
from games.models import Entry, Seat, Table
from tests.games.api.client import Api, problem
from tests.games.api.scenes import all_scenes
from tests.games.api.world import ROLES, endpoints, make_people, make_world, undone

DECLARED = [endpoint for endpoint in endpoints() if endpoint.operation]


def test_every_route_declares_its_operations():
    assert [str(endpoint) for endpoint in endpoints() if not endpoint.operation] == []
    others = [url for url in urls.version_1 if not issubclass(getattr(url.callback, "cls", object), Route)]
    assert [str(url.pattern) for url in others] == ["schema/"]


def test_every_scene_belongs_to_a_route():
    assert all_scenes().keys() <= {endpoint.operation.name for endpoint in DECLARED}


def test_every_route_at_a_table_says_whom_it_serves():
    vague = [e for e in DECLARED if e.at_table and e.operation.who is Who.ACCOUNT]
    assert list(map(str, vague)) == []


def test_the_read_scope_changes_nothing():
    assert {endpoint.method for endpoint in DECLARED if endpoint.scope == Scope.READ} == {"GET"}


def refusal_due(who, role, visibility):
    if who in (Who.OWNER, Who.MEMBER):
        return None if role == "owner" else 404
    if role == "stranger" and who is not Who.ACCOUNT and visibility == "private":
        return 404
    if (role == "stranger" and who is Who.SEATED) or (
        role != "owner" and who in (Who.CREATOR, Who.ORGANISER)
    ):
        return 403
    return None


def table_rows():
    return [list(model.objects.order_by("pk").values_list()) for model in (Table, Seat, Entry)]


def attempt(endpoint, api, call):
    with undone():
        before = table_rows() if endpoint.method == "GET" else None
        answer = endpoint.send(api, call)
        assert before is None or table_rows() == before, "A GET changed a table."
        # Read before it is undone: the request itself may have ended a game.
        answer.finished = set(Table.objects.filter(status="finished").values_list("pk", flat=True))
    return answer


def check_scopes(endpoint, user, call):
    assert attempt(endpoint, Api(user, [endpoint.scope]), call).status_code == endpoint.operation.status
    for scope in set(Scope) - {endpoint.scope}:
        assert problem(attempt(endpoint, Api(user, [scope]), call)) == (403, "forbidden"), scope
    anonymous, with_cookie = Api(), Api()
    with_cookie.client.force_login(user)
    for api in (anonymous, with_cookie):
        assert problem(attempt(endpoint, api, call)) == (401, "not_authenticated")


def callers(endpoint, table):
    yield from ((role, "private") for role in ROLES)
    if endpoint.at_table:
        Table.objects.filter(pk=table.pk).update(visibility="public")
        yield "stranger", "public"


@pytest.mark.parametrize("endpoint", DECLARED, ids=str)
def test_a_route_serves_only_those_whom_it_declares(db, endpoint):
    people = make_people()
    apis = {role: Api(people[role]) for role in ROLES}
    served, tried = False, []
    for stage in endpoint.stages:
        world = make_world(people, stage)
        call = endpoint.arrange(world)
        for role, visibility in callers(endpoint, world.table):
            answer = attempt(endpoint, apis[role], call)
            tried.append(f"{role} at a {visibility} {stage} table: {answer.text[:200]}")
            assert answer.status_code < 500, tried[-1]
            assert world.table.id in answer.finished or world.table.seed not in answer.text, tried[-1]
            if due := refusal_due(endpoint.operation.who, role, visibility):
                assert answer.status_code == due, tried[-1]
            elif answer.status_code == endpoint.operation.status and not served:
                served = True
                check_scopes(endpoint, people[role], call)
    assert served, "\n".join(["It served nobody, so it needs a scene in tests/games/api/scenes/.", *tried])
