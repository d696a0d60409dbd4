"""What bounds the time that recovery takes. `benchmarks/faults.py` measures it."""

import asyncio
import threading
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from kombu import Connection

from config.roles import worker
from games.streams import django_view, hub, serving, sse
from tests.harness.programs import free_port
from tests.harness.remote import Remote


def test_a_worker_looks_for_a_lost_redis_every_second_and_says_so_once(monkeypatch, caplog):
    pauses = []

    def sleep(seconds):
        pauses.append(seconds)
        if sum(pauses) >= 20:
            raise SystemExit

    attempts = []
    connection = Connection(f"redis://127.0.0.1:{free_port()}/0", transport_options={"max_retries": 0})
    monkeypatch.setattr(connection, "maybe_switch_next", lambda: attempts.append(sum(pauses)))
    monkeypatch.setattr("kombu.utils.functional.sleep", sleep)
    with pytest.raises(SystemExit):
        worker.Consumer.ensure_connected(None, connection)
    assert attempts == list(range(20))
    assert caplog.text.count("cannot reach the task queue") == 1


def test_the_web_process_ends_its_streams_and_stops_while_redis_is_frozen(redis_server, make_site):
    site = make_site(REDIS_URL=redis_server.url)
    site.start("web")
    east = Remote(site, site.adduser("east"))
    with ExitStack() as cleanup:
        headers = {"Accept": "text/event-stream"}
        streams = [
            cleanup.enter_context(east.session.get(f"{east.base}events/", headers=headers, stream=True))
            for _ in range(20)
        ]
        redis_server.freeze()
        assert site.stop() == [0]
        # Reading a stream that was cut off, and not ended, raises.
        assert all(stream.text.startswith("retry:") for stream in streams)


def test_a_shutdown_drops_the_looks_that_are_still_waiting_for_a_thread(monkeypatch):
    streams, threads = 50, 2
    the_hub, opened, looked_again = SimpleNamespace(closing=False), [], []
    shut_down = threading.Event()

    def look(scope, hold):
        if hold in opened:
            looked_again.append(hold)
            shut_down.wait(30)
        else:
            opened.append(hold)
            hold.more = True
        return django_view.ViewResponse(200, [(b"content-type", sse.MEDIA_TYPE.encode())], b"")

    async def serve_and_shut_down():
        silence, sent = asyncio.Event().wait, asyncio.Queue()
        served = asyncio.gather(*(serving.serve({}, silence, sent.put) for _ in range(streams)))
        while len(looked_again) < threads:
            await asyncio.sleep(0.01)
        the_hub.closing = True
        shut_down.set()
        await served

    monkeypatch.setattr(hub, "running", lambda: the_hub)
    monkeypatch.setattr(django_view, "call_view", look)
    asyncio.run(serve_and_shut_down())
    assert (len(opened), len(looked_again)) == (streams, threads)


def test_the_redis_listener_ends_even_if_the_client_swallows_its_cancellation():
    waits = []

    async def get_message(timeout):
        waits.append(timeout)
        assert len(waits) == 1, "It went on listening."
        asyncio.current_task().cancel()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(timeout)
        return {"type": "pong"}

    listener = object.__new__(hub.Hub)
    listener.closing = False
    asyncio.run(listener._relay(SimpleNamespace(get_message=get_message)))
    assert len(waits) == 1
