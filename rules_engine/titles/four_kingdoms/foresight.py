"""What may be queued ahead in Four Kingdoms: passes during the crowning, and cards once it is settled."""

from rules_engine.protocol import Foresight
from rules_engine.titles.four_kingdoms.state import Phase
from rules_engine.titles.four_kingdoms.view import View
from rules_engine.titles.four_kingdoms.wording import label


def offers(view: View) -> tuple[tuple[str, str], ...]:
    if view.phase in (Phase.FIRST_PASS, Phase.SECOND_PASS):
        return (("pass", "Pass"),) * _passes_left(view)
    if view.seat == view.sitting_out:
        return ()
    return tuple((f"play {card}", label(view, f"play {card}")) for card in view.hand)


def _passes_left(view: View) -> int:
    if view.seat is None or view.turn is None:
        return 0
    mine, speaker = ((seat - view.dealer - 1) % view.players for seat in (view.seat, view.turn))
    yet_to_speak = mine >= speaker
    may_pass_again = view.seat != view.dealer
    return (
        yet_to_speak + may_pass_again
        if view.phase is Phase.FIRST_PASS
        else int(yet_to_speak and may_pass_again)
    )


FORESIGHT = Foresight(offers=offers, occasion=lambda view: f"round {view.round_number}")
