"""Who may read /metrics."""

import re

from config import environment
from config.environment import StartError

KINGPOST_METRICS_TOKEN = environment.text("KINGPOST_METRICS_TOKEN")
if not re.fullmatch(r"([!-~]{16,})?", KINGPOST_METRICS_TOKEN):
    raise StartError("KINGPOST_METRICS_TOKEN must be 16 or more ASCII characters, with no space.")
