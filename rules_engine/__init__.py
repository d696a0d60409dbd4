"""The rules of Kingpost's games, on the standard library alone.

>>> from random import Random
>>> from rules_engine import chance, referee, registry
>>> dice = chance.RandomChance(Random(1))
>>> position = referee.start(registry.find("john-o-groats"), 2, {}, dice).position
>>> referee.play(position, 0, "Roll", dice).position.scores
(1, 0)
"""

from rules_engine import aliases
from rules_engine.moved import MOVED

aliases.install(MOVED)
