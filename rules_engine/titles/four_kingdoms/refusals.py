"""Why a move is not legal, in a player's words. The move may be any text."""

from collections.abc import Sequence

from rules_engine.phrases import listing, quoted
from rules_engine.titles.four_kingdoms.cards import DECK, KINGDOM_OF, KINGDOMS, WIZARD
from rules_engine.titles.four_kingdoms.state import Phase, team_of
from rules_engine.titles.four_kingdoms.thief import ASIDES
from rules_engine.titles.four_kingdoms.view import View
from rules_engine.titles.four_kingdoms.wording import the

_SPEAKING = (Phase.FIRST_PASS, Phase.SECOND_PASS)
_PHASES_OF = {
    "pass": _SPEAKING,
    "crown": _SPEAKING,
    "revolt": _SPEAKING,
    "plague": _SPEAKING,
    "discard": (Phase.DISCARD,),
    "play": (Phase.BATTLE,),
}


def why_not(view: View, move: str) -> str:
    if view.phase is Phase.OVER:
        return "The game is over."
    if view.seat is None:
        return "You have no seat at this table."
    if move in ASIDES:
        return _aside(view, view.seat, move)
    if view.seat != view.turn:
        return "It is not your turn."
    verb, *words = move.split() or [""]
    if verb in ("plague", "revolt") and not getattr(view.options, verb):
        return _switched_off(verb)
    if verb in _PHASES_OF and view.phase not in _PHASES_OF[verb]:
        return f"You cannot {verb} now. {_task(view)}"
    return _fault(view, verb, words) or f"{quoted(move)} is not a move. {_task(view)}"


def _task(view: View) -> str:
    if view.phase is Phase.BATTLE:
        return "You must play a card."
    if view.phase is Phase.DISCARD:
        return "You must discard a card."
    offered = KINGDOM_OF[view.face_up]
    if view.phase is Phase.FIRST_PASS:
        return f"You must crown {offered} or pass."
    others = listing((kingdom for kingdom in KINGDOMS if kingdom != offered), "or")
    if view.seat != view.dealer:
        return f"You must crown {others}, or pass."
    return f"You must crown {others}{', or revolt' if view.options.revolt else ''}."


def _switched_off(variation: str) -> str:
    return f"This table is not playing with {variation.title()}."


def _fault(view: View, verb: str, words: Sequence[str]) -> str | None:
    """What is wrong with a move of the right kind for this phase, if it has a move's shape."""
    match (verb, *words):
        case ["pass"]:
            return f"The dealer cannot pass a second time. {_task(view)}"
        case ["crown", _, "crusade"] | ["revolt", "crusade"] if not view.options.crusade:
            return _switched_off("crusade")
        case ["crown", kingdom] | ["crown", kingdom, "crusade"]:
            return _crowning(view, kingdom)
        case ["revolt"] | ["revolt", "crusade"]:
            return "Only the dealer may revolt, and only in the second pass."
        case ["plague", *cards]:
            return _plague(view, cards)
        case ["discard", card]:
            return _not_held(view, [card])
        case ["play", card]:
            return _not_held(view, [card]) or _not_following(view, card)
        case ["play" | "discard", *_]:
            return f'Name one card, as in "{verb} {view.hand[0]}".'
    return None


def _crowning(view: View, kingdom: str) -> str:
    if kingdom not in KINGDOMS:
        return f"{quoted(kingdom)} is not a kingdom. {_task(view)}"
    if view.phase is Phase.FIRST_PASS:
        return (
            f"In the first pass only {KINGDOM_OF[view.face_up]}, the face-up card's kingdom, can be crowned."
        )
    return f"{kingdom.title()} was turned down in the first pass. {_task(view)}"


def _plague(view: View, cards: Sequence[str]) -> str:
    if view.seat in view.plagued_by:
        return "You have already called Plague this round."
    return _not_held(view, cards) or f"Plague gives up exactly {view.deck_size} different cards."


def _not_held(view: View, cards: Sequence[str]) -> str | None:
    for card in cards:
        if card not in DECK:
            return f'{quoted(card)} is not a card. Cards are written like "red-king" or "wizard".'
        if card not in view.hand:
            return f"You do not hold {the(card)}."
    return None


def _not_following(view: View, card: str) -> str | None:
    if view.led_kingdom is None:
        return None
    note = " The Wizard may be played only when you cannot." if card == WIZARD else ""
    return f"You must follow {view.led_kingdom}.{note}"


def _aside(view: View, seat: int, move: str) -> str:
    if view.ploys is None:
        return _switched_off("thief")
    dealing = team_of(seat) == team_of(view.dealer)
    if move == "steal":
        if not dealing:
            return "Only the dealer's team can steal the deal."
        if view.ploys.stolen_by is not None:
            return "Your team is already stealing the next deal."
        return "Your team has no thefts left."
    if dealing:
        return "The dealer's team cannot watch for a theft."
    if view.ploys.watched_by is not None:
        return "Your team is already keeping watch this round."
    return "Your team has no watches left."
