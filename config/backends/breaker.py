"""A circuit breaker. When a service hangs, one caller waits for the timeout and the others fail at once."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


class Unavailable(ConnectionError):
    """The service failed on this call, or so recently that the call was not tried."""


class Breaker:
    def __init__(self, service: str, failures: tuple[type[Exception], ...], rest: float = 3) -> None:
        self.service = service
        self.failures = failures
        self.rest = rest
        self.retry_at: float | None = None

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Run the block. Raise Unavailable if it fails, or without running it if it failed in the last `rest`
        seconds.

        Only the exception types in `failures` count as failures.
        """
        failing = self.retry_at is not None
        if self.retry_at is not None:
            if time.monotonic() < self.retry_at:
                raise Unavailable(f"{self.service} is unavailable.")
            # Let this caller retry, and keep the others failing fast until it has an answer.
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
