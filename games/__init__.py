"""Tables: their storage, services, pages, API and background work."""

from games.moved import MOVED
from rules_engine import aliases

aliases.install(MOVED)
