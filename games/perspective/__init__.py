"""A table as one viewer may see it. This is the only way that game data gets out.

`present` has the position and the choices, and `past` adds the history and the record.
"""

from games.perspective.past import Decision, Event, HistoryStep, Perspective, RoundChoices
from games.perspective.present import SEAT_WORDS, Choice

__all__ = ["SEAT_WORDS", "Choice", "Decision", "Event", "HistoryStep", "Perspective", "RoundChoices"]
