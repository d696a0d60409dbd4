"""What may be queued ahead in John O' Groats: rolling on every turn."""

from rules_engine.protocol import Foresight
from rules_engine.titles.john_o_groats.view import View

FORESIGHT: Foresight[View] = Foresight(
    offers=lambda view: (("roll", "Keep rolling"),), standing=frozenset({"roll"})
)
