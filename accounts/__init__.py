"""People, their addresses and their API tokens. Knows nothing of games."""

from accounts.moved import MOVED
from rules_engine import aliases

aliases.install(MOVED)
