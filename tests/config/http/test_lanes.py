"""Costly requests take turns, and leave threads for the rest."""

import asyncio
import re

import pytest
from django.urls import reverse

from config.http import lanes
from config.http.front import Front


class Site:
    """Holds each request until `answer` is set."""

    def __init__(self):
        self.reached, self.answer = [], asyncio.Event()

    async def __call__(self, scope, receive, send):
        self.reached.append(scope["path"])
        await self.answer.wait()
        await send({"type": "http.response.start", "status": 200})


async def post(app, path):
    sent = asyncio.Queue()

    async def receive():
        return {"type": "http.request"}

    scope = {"method": "POST", "path": path, "headers": [], "query_string": b""}
    await Front(app, lambda scope: None, 100)(scope, receive, sent.put)
    return sent.get_nowait()["status"]


def test_a_crowd_of_logins_and_hints_leaves_threads_for_a_move_and_all_are_answered():
    login, hint, move = "/accounts/login/", "/api/v1/tables/a/hint/", "/api/v1/tables/a/moves/"

    async def crowd():
        site = Site()
        app = lanes.around(site, threads=4)
        answers = asyncio.gather(*(post(app, path) for path in [login] * 24 + [hint] * 24 + [move]))
        while move not in site.reached:
            await asyncio.sleep(0)
        assert site.reached == [login, hint, move]
        site.answer.set()
        assert await answers == [200] * 49

    asyncio.run(crowd())


def test_a_request_that_waits_too_long_is_refused_and_never_run():
    site = Site()
    full = lanes.Lane(site, lanes.PASSWORDS, asyncio.Semaphore(0), wait_seconds=0)
    assert asyncio.run(post(full, "/accounts/login/")) == 503
    assert site.reached == []


@pytest.mark.parametrize(
    "name",
    [f"account_{page}" for page in ("login", "signup", "reauthenticate", "email", "change_password")]
    + ["account-data"],
)
def test_pages_that_hash_a_password_take_turns(name):
    assert re.fullmatch(lanes.PASSWORDS, reverse(name))
