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


async def post(app, path, headers=()):
    sent = asyncio.Queue()

    async def receive():
        return {"type": "http.request"}

    scope = {"method": "POST", "path": path, "headers": headers, "query_string": b""}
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


@pytest.mark.parametrize(
    ("path", "header", "value"),
    [("/api/v1/{}/", b"authorization", "Bearer {}"), ("/{}/", b"cookie", "theme=dark; sessionid={}")],
)
def test_one_callers_crowd_takes_one_thread_and_all_of_it_is_answered(path, header, value):
    async def crowd():
        site = Site()
        app = lanes.OneEach(site, hold_seconds=3600)
        callers = ["greedy"] * 16 + ["north"]
        answers = asyncio.gather(
            *(post(app, path.format(name), [(header, value.format(name).encode())]) for name in callers)
        )
        while path.format("north") not in site.reached:
            await asyncio.sleep(0)
        assert site.reached == [path.format("greedy"), path.format("north")]
        site.answer.set()
        assert await answers == [200] * 17

    asyncio.run(crowd())


def test_a_slow_request_stops_holding_up_its_callers_next():
    async def two():
        site = Site()
        app = lanes.OneEach(site, hold_seconds=0)
        answers = asyncio.gather(*(post(app, "/", [(b"cookie", b"sessionid=north")]) for _ in range(2)))
        async with asyncio.timeout(30):
            while len(site.reached) < 2:
                await asyncio.sleep(0)
        site.answer.set()
        assert await answers == [200, 200]

    asyncio.run(two())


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
