"""Logs: one line an entry on standard error, with no token or query string."""

from config import environment
from config.environment import StartError

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_level = environment.text("KINGPOST_LOG_LEVEL", "INFO").upper()
if _level not in _LEVELS:
    raise StartError(f"KINGPOST_LOG_LEVEL must be one of {', '.join(_LEVELS)}, not {_level!r}.")
_format = environment.text("KINGPOST_LOG_FORMAT", "plain").lower()
if _format not in ("plain", "json"):
    raise StartError(f"KINGPOST_LOG_FORMAT must be plain or json, not {_format!r}.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "config.logs.Plain"}, "json": {"()": "config.logs.Json"}},
    "filters": {"routes": {"()": "config.logs.RoutesForPaths"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _format, "filters": ["routes"]}},
    "root": {"handlers": ["console"], "level": "ERROR" if _level == "ERROR" else "WARNING"},
    "loggers": {
        **{name: {"level": _level} for name in ("accounts", "config", "games")},
        "django": {"handlers": [], "level": "NOTSET"},
        # A 4xx response is the client's problem, so it is logged only at the DEBUG level.
        "django.request": {"level": "WARNING" if _level == "DEBUG" else "ERROR"},
    },
}
