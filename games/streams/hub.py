"""The hub wakes a web process's open requests when their topics change.

It listens to `games.work.pubsub`, polls the database in case a message was lost, and ends the requests when
the server shuts down.
"""

import asyncio
import atexit
import logging
import math
import os
import secrets
import signal
import threading
import time
from contextlib import suppress
from functools import cache, partial
from typing import Any

from django.conf import settings

from games.streams import django_view, polling, subscriptions
from games.work import pubsub

logger = logging.getLogger(__name__)

# How often the database is polled while pub/sub is down, and while it works.
DEAF_POLL_SECONDS = 1
SAFETY_POLL_SECONDS = 10
PING_SECONDS = 0.5


def running() -> "Hub":
    """This event loop's hub. The first stream starts it."""
    return _hub_of(asyncio.get_running_loop())


class Hub:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.closing = False
        self.hearing_until = 0.0
        self.tasks = [loop.create_task(self._poll())]
        if settings.REDIS_URL:
            self.tasks.append(loop.create_task(self._hear_redis(settings.REDIS_URL)))
        else:
            try:
                self._hear_pipe()
            except OSError as error:
                logger.warning("Streams will poll, as the data folder takes no named pipe: %s", error)
        if threading.current_thread() is threading.main_thread():
            # Catch the signals, because ASGI reports a shutdown only after all requests have ended.
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(handler := signal.getsignal(number)):
                    signal.signal(number, partial(self._on_signal, handler))

    def close(self) -> None:
        self.closing = True
        subscriptions.wake(subscriptions.watched())

    def _on_signal(self, servers_handler: Any, *signalled: Any) -> None:
        if not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.close)
        servers_handler(*signalled)

    def _hear_pipe(self) -> None:
        folder = pubsub.pipe_folder()
        folder.mkdir(exist_ok=True)
        draft = folder / secrets.token_hex(8)
        os.mkfifo(draft, 0o600)
        # Open for writing too, or every writer's close would read as the end of the pipe.
        descriptor = os.open(draft, os.O_RDWR | os.O_NONBLOCK)
        # Give it its real name only once it is open, because writers delete a pipe that has no reader.
        pipe = draft.rename(draft.with_suffix(pubsub.PIPE_SUFFIX))
        atexit.register(pipe.unlink, missing_ok=True)
        self.loop.add_reader(descriptor, _read_pipe, descriptor)
        self.hearing_until = math.inf

    def _should_stop(self) -> bool:
        """Also checks `cancelling()`, because the Redis client can swallow a `CancelledError`."""
        task = asyncio.current_task()
        return self.closing or bool(task and task.cancelling())

    async def _hear_redis(self, url: str) -> None:
        import redis.asyncio  # Late, so that a site without Redis never loads it.

        while not self._should_stop():
            with suppress(redis.RedisError, OSError):
                client = redis.asyncio.Redis.from_url(url, **pubsub.REDIS_TIMEOUTS)
                async with client, client.pubsub() as subscription:
                    await subscription.subscribe(pubsub.channel(url))
                    await self._relay(subscription)
            await asyncio.sleep(1)

    async def _relay(self, subscription: Any) -> None:
        """Relays messages until Redis fails to answer a ping. A frozen Redis never closes the connection."""
        pinged = False
        while not self._should_stop():
            message = await subscription.get_message(timeout=PING_SECONDS)
            if pinged and message is None:
                return
            pinged = message is None
            if pinged:
                await subscription.ping()
                continue
            self.hearing_until = time.monotonic() + 2 * PING_SECONDS
            if message["type"] == "message":
                subscriptions.wake(message["data"].decode(errors="replace").split())

    async def _poll(self) -> None:
        latest: dict[str, int] = {}
        polled_at, deaf_at = time.monotonic(), -math.inf
        while True:
            await asyncio.sleep(DEAF_POLL_SECONDS)
            now = time.monotonic()
            if now > self.hearing_until:
                deaf_at = now
            # Keep polling fast for a while after Redis is back, since other processes may reconnect later.
            if now - deaf_at > SAFETY_POLL_SECONDS > now - polled_at or not (
                topics := subscriptions.watched()
            ):
                continue
            polled_at = now
            try:
                before, latest = latest, await django_view.on_thread(polling.fingerprints, topics)
            except Exception as error:
                logger.debug("The streams' poll failed (%s).", type(error).__name__)
            else:
                subscriptions.wake(topic for topic in topics if before.get(topic) != latest[topic])


_hub_of = cache(Hub)


def _read_pipe(descriptor: int) -> None:
    with suppress(BlockingIOError):
        # Ask for more than a pipe can contain, so that no line is cut in two.
        subscriptions.wake(os.read(descriptor, 1 << 20).decode(errors="replace").split())
