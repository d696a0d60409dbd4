"""What bounds the time that recovery takes. `benchmarks/faults.py` measures it."""

from contextlib import ExitStack

import pytest
from kombu import Connection

from config.roles import worker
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


@pytest.mark.parametrize("frozen", [False, True])
def test_the_web_process_ends_its_streams_and_stops_whatever_redis_is_doing(frozen, redis_server, make_site):
    site = make_site(REDIS_URL=redis_server.url)
    site.start("web")
    east = Remote(site, site.adduser("east"))
    with ExitStack() as cleanup:
        headers = {"Accept": "text/event-stream"}
        streams = [
            cleanup.enter_context(east.session.get(f"{east.base}events/", headers=headers, stream=True))
            for _ in range(20)
        ]
        if frozen:
            redis_server.freeze()
        assert site.stop() == [0]
        # Reading a stream that was cut off, and not ended, raises.
        assert all(stream.text.startswith("retry:") for stream in streams)
