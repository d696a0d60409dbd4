"""A circuit breaker, so that a frozen service costs one timeout and not one for every caller."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


class Unavailable(ConnectionError):
    """The service failed just now, or a moment ago."""


class Breaker:
    def __init__(self, service: str, failures: tuple[type[Exception], ...], rest: float = 3) -> None:
        self.service = service
        self.failures = failures
        self.rest = rest
        self.retry_at: float | None = None

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Run the block, unless it failed in the last `rest` seconds. Either failure raises Unavailable."""
        failing = self.retry_at is not None
        if self.retry_at is not None:
            if time.monotonic() < self.retry_at:
                raise Unavailable(f"{self.service} is unavailable.")
            # One caller tries again; the others do not queue up behind it.
            self.retry_at = time.monotonic() + self.rest
        try:
            yield
        except self.failures as error:
            self.retry_at = time.monotonic() + self.rest
            if not failing:
                logger.warning("%s is unavailable: %s", self.service, error)
            raise Unavailable(f"{self.service} is unavailable: {error}") from error
        if failing:
            self.retry_at = None
            logger.info("%s is back.", self.service)
