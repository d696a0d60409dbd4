"""One line for a turn: what is being decided, and what is at stake."""

from rules_engine.phrases import counted
from rules_engine.protocol import Brief
from rules_engine.titles.jocasta.board import Movement
from rules_engine.titles.jocasta.state import WINNING_SCORE
from rules_engine.titles.jocasta.view import View


def brief(view: View) -> Brief | None:
    if view.die is None:
        return None
    if view.movement is Movement.EXACT:
        reach = f"One piece moves exactly its number times {view.die}."
    else:
        reach = f"One piece moves up to its number times {view.die}, and must capture if it can."
    if view.seat is None:
        stake = f"Capturing {WINNING_SCORE} points wins."
    else:
        stake = f"Capture {counted(WINNING_SCORE - view.scores[view.seat], 'more point')} to win."
    return Brief(f"Move with a roll of {view.die}", f"{reach} {stake}")
