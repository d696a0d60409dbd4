"""One line for each phase: what is being decided, and what is at stake."""

from rules_engine.protocol import Brief
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF
from rules_engine.titles.four_kingdoms.state import Phase, side_of
from rules_engine.titles.four_kingdoms.view import View

# By seat count.
_STAKES = {
    3: "The crowner must win most battles, or rivals get the gold.",
    4: "The crowners need 3 of 5 battles, or their rivals get 2 gold.",
}


def brief(view: View) -> Brief | None:
    offered, stake = KINGDOM_OF[view.face_up], _STAKES[view.players]
    match view.phase:
        case Phase.FIRST_PASS:
            return Brief(
                f"Crown {offered} or pass", f"Crown {offered}, so that it beats other colours? {stake}"
            )
        case Phase.SECOND_PASS if view.turn == view.dealer:
            return Brief("Crown a kingdom", f"The dealer cannot pass, nor crown {offered}. {stake}")
        case Phase.SECOND_PASS:
            return Brief(
                "Crown a kingdom or pass", f"Crown any kingdom but {offered}, or pass again? {stake}"
            )
        case Phase.DISCARD:
            return Brief("Discard a card", f"The dealer gives up one card before the battles. {_need(view)}")
        case Phase.BATTLE:
            task, duty = _duty(view)
            return Brief(task, f"{duty} {_need(view)}")
    return None


def _duty(view: View) -> tuple[str, str]:
    if not view.battle:
        return "Lead a card", "Any card may be led, and the strongest wins."
    if view.led_kingdom is None:
        return "Play a card", "The Wizard was led, so any card may follow."
    return (
        f"Play to a {view.led_kingdom} lead",
        f"Follow {view.led_kingdom} if you can. The strongest card wins.",
    )


def _need(view: View) -> str:
    assert view.crowner is not None
    if view.players == 3:
        return "Most battles takes the gold."
    crowners = side_of(view.crowner, 4)
    won = sum(view.battles_won[seat] for seat in crowners)
    lost = sum(view.battles_won) - won
    sweep = 4 if view.crusade else 2
    if lost >= 3:
        return "The crowning has failed, so its rivals will get 2 gold."
    if won >= 3:
        return "The crowners will get 1 gold." if lost else f"All five battles pay the crowners {sweep} gold."
    if view.seat is None:
        return f"The crowners need {3 - won} more for gold."
    if view.seat in crowners:
        return f"Your side needs {3 - won} more for gold."
    return f"Your side needs {3 - lost} more for 2 gold."
