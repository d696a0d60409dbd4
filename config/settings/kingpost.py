"""Kingpost's own settings: where the site lives, and its timings and limits."""

import os
import re

from config import data_folder, environment
from config.environment import StartError


def _site() -> tuple[str, str]:
    """The site's origin, written as browsers send it, and its host."""
    example = "https://games.example.org"
    parts = environment.url("KINGPOST_SITE_URL", ("http", "https"), example)
    if parts is None:
        return "http://127.0.0.1:8000", "127.0.0.1"
    name = parts.hostname or ""
    extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if extras or not re.fullmatch(r"[a-z0-9.-]+|[a-f0-9:.]+", name):
        raise StartError(
            f"KINGPOST_SITE_URL must be a scheme and an ASCII host with no path, like {example}."
        )
    host = f"[{name}]" if ":" in name else name
    usual_port = 443 if parts.scheme == "https" else 80
    port = "" if parts.port in (None, usual_port) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}", host


KINGPOST_SITE_URL, KINGPOST_SITE_HOST = _site()
KINGPOST_MAIL_DELAY = environment.seconds("KINGPOST_MAIL_DELAY", 300)
KINGPOST_MIN_CLOCK = environment.whole_number("KINGPOST_MIN_CLOCK", 600, least=0)
KINGPOST_SWEEP_SECONDS = environment.seconds("KINGPOST_SWEEP_SECONDS", 10, least=0.01, most=86400)
KINGPOST_API_RATE = environment.rate("KINGPOST_API_RATE", "600/min")
KINGPOST_MAX_TABLES = environment.whole_number("KINGPOST_MAX_TABLES", 500)
KINGPOST_AUTOPLAY_DELAY = environment.seconds("KINGPOST_AUTOPLAY_DELAY", 2 * 3600)
KINGPOST_VACATION_DAYS = environment.whole_number("KINGPOST_VACATION_DAYS", 30, least=0, most=365)
KINGPOST_WEB_PROCESSES = environment.whole_number(
    "KINGPOST_WEB_PROCESSES", min(os.cpu_count() or 1, 2), most=64
)
KINGPOST_WEB_THREADS = environment.whole_number("KINGPOST_WEB_THREADS", 4, most=256)
KINGPOST_CHORE_THREADS = environment.whole_number("KINGPOST_CHORE_THREADS", 4, most=256)
KINGPOST_DATA_DIR = data_folder.prepare()
