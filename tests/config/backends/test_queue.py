"""The disk queue, and how tasks are sent and routed."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from celery import current_app
from kombu import Connection

from config.backends.breaker import Breaker, Unavailable
from config.celery import app


@pytest.fixture
def connect(tmp_path):
    return lambda: Connection(
        transport="config.backends.disk_queue:Transport", transport_options={"folder": tmp_path}
    )


def send(connect, bodies, queue="chores"):
    with connect() as connection:
        producer = connection.Producer()
        for body in bodies:
            producer.publish(body, routing_key=queue)


def drain(connect, queue="chores"):
    with connect() as connection:
        messages = iter(lambda: connection.default_channel.basic_get(queue, no_ack=True), None)
        return [message.payload for message in messages]


def test_messages_come_in_order_from_their_own_queue(connect):
    send(connect, [1, 2, 3])
    send(connect, [4], queue="bots")
    assert (drain(connect), drain(connect), drain(connect, "bots")) == ([1, 2, 3], [], [4])


def test_racing_senders_and_workers_pass_each_message_once(connect):
    with ThreadPoolExecutor(6) as pool:
        senders = [pool.submit(send, connect, range(start, 300, 3)) for start in range(3)]

        def work(_):
            taken = []
            while not all(sender.done() for sender in senders):
                taken += drain(connect)
            return taken + drain(connect)

        assert sorted(body for taken in pool.map(work, range(3)) for body in taken) == list(range(300))


@pytest.mark.parametrize("damage", [b"", b'{"body": "e3', b"\xff\0", b"[]"])
def test_a_damaged_message_is_dropped_and_blocks_no_other(connect, tmp_path, damage):
    send(connect, [1, 2])
    min((tmp_path / "chores").iterdir()).write_bytes(damage)
    assert drain(connect) == [2]
    assert not list((tmp_path / "chores").iterdir())


@pytest.mark.parametrize(
    ("task", "queue"), [("games.tasks.bots.play_bots", "bots"), ("games.tasks.mail.send_mail", "chores")]
)
def test_a_task_sent_by_name_from_any_thread_reaches_its_queue(task, queue):
    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(lambda: current_app.send_task(task, [7])).result()
    assert sent.id in _task_ids(queue)


def _task_ids(queue):
    with app.connection_for_read() as connection:
        messages = iter(lambda: connection.default_channel.basic_get(queue, no_ack=True), None)
        return [message.headers["id"] for message in messages]


def test_a_breaker_rests_after_a_failure_and_then_tries_again(monkeypatch):
    breaker = Breaker("The service", (TimeoutError,), rest=3)
    monkeypatch.setattr("config.backends.breaker.time", clock := type("Clock", (), {"monotonic": lambda: 0}))
    with pytest.raises(Unavailable), breaker.attempt():
        raise TimeoutError
    with pytest.raises(Unavailable), breaker.attempt():
        pytest.fail("The service was tried while it rested.")
    clock.monotonic = lambda: 3
    for _ in range(2):
        with breaker.attempt():
            pass


def test_sending_to_a_frozen_redis_fails_and_does_not_hang(make_site, redis_server):
    redis_server.freeze()
    script = "from celery import current_app; current_app.send_task('games.tasks.bots.ping')"
    done = make_site(REDIS_URL=redis_server.url).command("shell", "-c", script, check=False)
    assert "The task queue is unavailable" in done.stderr
