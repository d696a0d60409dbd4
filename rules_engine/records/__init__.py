"""Records: a game, or the start of one, as JSON. Reading them and replaying them."""

from rules_engine.records.decoding import LARGEST_FILE, read
from rules_engine.records.record import FORMAT, Record, RecordError, parse
from rules_engine.records.recorded_chance import RecordedChance
from rules_engine.records.replaying import transitions

__all__ = [
    "FORMAT",
    "LARGEST_FILE",
    "Record",
    "RecordError",
    "RecordedChance",
    "parse",
    "read",
    "transitions",
]
