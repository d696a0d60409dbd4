"""Celery: the broker, the two queues and the sweep's schedule.

Pending work is recorded in the database. A message only gets it done sooner than the next sweep would.
"""

import ssl
from typing import Any

from config.settings.cache import REDIS_URL
from config.settings.kingpost import KINGPOST_DATA_DIR, KINGPOST_SWEEP_SECONDS

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT = None
    # A request that sends a task must not wait on a frozen Redis.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
    if REDIS_URL.lower().startswith("rediss:"):
        # Celery would otherwise accept any certificate. `ssl_` options in the URL replace these.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    CELERY_BROKER_URL = "disk://localhost"
    CELERY_BROKER_TRANSPORT = "config.backends.disk_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(KINGPOST_DATA_DIR / "queue"), "max_retries": 0}

CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CHANNEL_ERROR_RETRY = True

# Bots have their own queue, so that their thinking never holds up mail or clocks.
CELERY_TASK_DEFAULT_QUEUE = "chores"
CELERY_TASK_ROUTES = {"games.tasks.bots.*": {"queue": "bots"}}

# No prefetch limit is needed: both pools take a message only when they can start it (see
# config.roles.worker).
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_DISABLE_RATE_LIMITS = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False

CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "games.tasks.sweep.sweep",
        "schedule": KINGPOST_SWEEP_SECONDS,
        # Sweeps that piled up while no worker ran would all find the same rows.
        "options": {"expires": max(3 * KINGPOST_SWEEP_SECONDS, 5)},
    }
}
