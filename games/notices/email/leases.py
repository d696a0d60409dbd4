"""Renews a mail's lease while the server is slow, so that no other worker sends the same mail."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connections

RENEW_EVERY_SECONDS = 5.0


@contextmanager
def renewing(renew: Callable[[], object]) -> Iterator[None]:
    """Call `renew` on another thread until the block ends. If the process dies, the lease soon runs out."""
    done = threading.Event()

    def keep() -> None:
        while not done.wait(RENEW_EVERY_SECONDS):
            with suppress(Error):
                renew()
            connections.close_all()

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        done.set()
        keeper.join()
