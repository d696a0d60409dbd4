"""The errors that mean that the task queue is out of reach."""

from django.conf import settings
from kombu.exceptions import OperationalError


def errors() -> tuple[type[Exception], ...]:
    if not settings.REDIS_URL:
        return OperationalError, OSError
    # Imported late, because the client takes 7 MB and most sites have no Redis.
    from redis import RedisError

    return OperationalError, OSError, RedisError
