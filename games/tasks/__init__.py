"""Celery tasks: thin callers of the services. They take ids, and each is safe to run twice."""

from games.tasks import bots, clocks, mail, sweep

__all__ = ["bots", "clocks", "mail", "sweep"]
