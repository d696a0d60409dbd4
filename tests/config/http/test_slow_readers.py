"""The front takes an answer off Django's thread, however slowly it is read."""

import asyncio
import errno
import io
import json
from concurrent.futures import ThreadPoolExecutor

from config.http import front
from config.http.threads import OnThreads
from games.domain import unavailable

PIECES = [bytes([number]) * 50_000 for number in range(40)]


def large(environ, start_response):
    start_response("200 OK", [])
    yield from PIECES


def one_thread(**limits):
    return front.Front(OnThreads(large, 1), lambda scope: None, 100, **limits)


async def get(site, send=None):
    async def receive():
        return {"type": "http.request"}

    async def keep(message):
        sent.append(message)

    sent = []
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": "/api/", "headers": []}
    async with asyncio.timeout(60):
        await site(scope | {"query_string": b""}, receive, send or keep)
    return sent


async def never_reads(message):
    await asyncio.Event().wait()


def run(coroutine):
    # On a thread of its own, since the browser tests leave a loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_readers_who_read_nothing_hold_no_thread():
    async def behind_four_of_them():
        site = one_thread(piece_seconds=600)
        stalled = [asyncio.create_task(get(site, never_reads)) for _ in range(4)]
        await asyncio.sleep(0)
        sent = await get(site)
        assert not any(task.done() for task in stalled)
        return sent

    start, *body = run(behind_four_of_them())
    assert start["status"] == 200 and b"".join(piece["body"] for piece in body) == b"".join(PIECES)
    assert [piece["more_body"] for piece in body] == [True] * (len(body) - 1) + [False]


def test_a_reader_who_has_stopped_is_given_up_on():
    assert run(get(one_thread(piece_seconds=0.01), never_reads)) == []


def test_an_answer_that_does_not_fit_on_the_disk_says_so(monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(front, "SpooledTemporaryFile", lambda size: Full())
    start, body = run(get(one_thread()))
    assert (start["status"], json.loads(body["body"])["detail"]) == (503, unavailable.DISK_FULL)
