"""One line for each phase: what is being decided, and what is at stake."""

from rules_engine.protocol import Brief
from rules_engine.titles.kingdom_battle.state import HAND_LIMIT, WINNING_KP, Phase
from rules_engine.titles.kingdom_battle.view import View

_STAKE = f"{WINNING_KP} KP wins, and 0 HP is out."


def brief(view: View) -> Brief | None:
    match view.phase:
        case Phase.DRAW if view.can_take_discard:
            return Brief(
                "Draw a card", f"A turn starts with a draw: an unseen card, or the top discard. {_STAKE}"
            )
        case Phase.DRAW:
            return Brief("Draw a card", f"A turn starts with a card from the draw pile. {_STAKE}")
        case Phase.PLAY:
            return Brief(
                "Play a card or pass", f"Play one card to heal, build, attack or defend, or pass. {_STAKE}"
            )
        case Phase.DISCARD:
            return Brief(
                "Discard a card", f"A hand holds {HAND_LIMIT} cards. The next seat may take the one given up."
            )
    return None
