"""Where webhooks may be sent."""

from config import environment
from config.environment import StartError

_ANSWERS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_allow_private = environment.text("KINGPOST_WEBHOOK_ALLOW_PRIVATE", "false")
if _allow_private.lower() not in _ANSWERS:
    raise StartError(f"KINGPOST_WEBHOOK_ALLOW_PRIVATE must be true or false, not {_allow_private!r}.")
KINGPOST_WEBHOOK_ALLOW_PRIVATE = _ANSWERS[_allow_private.lower()]
