"""Celery tasks: thin callers of the services. They take ids, and each is safe to run twice.

A module here that defines `find_due(now)` is asked on every sweep to send tasks for its due rows.
`games/work/due.py` lists the kinds of due work.
"""

from importlib import import_module
from pkgutil import iter_modules

MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
