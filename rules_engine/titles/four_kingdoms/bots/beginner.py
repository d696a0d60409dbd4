"""The easy bot: a beginner who counts likely battles, wins them cheaply and trusts its partner."""

from collections.abc import Sequence
from random import Random

from rules_engine.protocol import Moves
from rules_engine.titles.four_kingdoms.battles import best_play
from rules_engine.titles.four_kingdoms.bots.worth import (
    TO_CROWN,
    TO_CRUSADE,
    TO_KEEP_FROM_CAST_OFFS,
    TO_KEEP_FROM_PLAGUE,
    worth,
)
from rules_engine.titles.four_kingdoms.cards import (
    DECK,
    KINGDOM_OF,
    KINGDOMS,
    RANK_OF,
    Cards,
    best_card,
    in_order,
)
from rules_engine.titles.four_kingdoms.state import PLOYS_A_GAME, Fate, Phase, side_of
from rules_engine.titles.four_kingdoms.view import View

_PLOY_CHANCE = 0.3


def easy(view: View, moves: Moves, rng: Random) -> str:
    if ploy := _ploy(view, moves, rng):
        return ploy
    if view.phase is Phase.DISCARD:
        return f"discard {_cheapest(view.hand, view.royals)}"
    if view.phase is Phase.BATTLE:
        cards = [move.removeprefix("play ") for move in moves if move.startswith("play ")]
        return f"play {_follow(view, cards) if view.battle else _lead(view, cards)}"
    return _speak(view, moves)


def _cheapest(cards: Sequence[str], royals: str | None) -> str:
    return min(cards, key=lambda card: worth(card, royals))


def _worst_first(cards: Cards, royals: str | None) -> list[str]:
    return sorted(cards, key=lambda card: worth(card, royals))


def _allies(view: View) -> Sequence[int]:
    return () if view.seat is None else side_of(view.seat, view.players)


def _ploy(view: View, moves: Moves, rng: Random) -> str | None:
    """Whether to steal or watch. It is decided once a round, just before the bot's first card."""
    if view.phase is not Phase.BATTLE or view.finished_battles or rng.random() >= _PLOY_CHANCE:
        return None
    if "steal" in moves:
        return "steal"
    can_be_robbed = view.thefts_shown(side_of(view.dealer, view.players)) < PLOYS_A_GAME
    return "watch" if "watch" in moves and can_be_robbed else None


def _speak(view: View, moves: Moves) -> str:
    choices = {f"crown {kingdom}": kingdom for kingdom in KINGDOMS} | {"revolt": None}
    prospects = {call: _prospect(view, royals) for call, royals in choices.items() if call in moves}
    call = max(prospects, key=prospects.__getitem__)
    if prospects[call] >= TO_CRUSADE and f"{call} crusade" in moves:
        return f"{call} crusade"
    if prospects[call] >= TO_CROWN[view.players]:
        return call
    if (plague := _plague(view)) in moves:
        return plague
    return "pass" if "pass" in moves else call


def _prospect(view: View, royals: str | None) -> float:
    """The battles that the hand should win with these royals, allowing for who gets the face-up card."""
    held = sum(worth(card, royals) for card in view.hand)
    if view.face_up_fate is not Fate.OFFERED:
        return held
    offered = worth(view.face_up, royals)
    if view.seat == view.dealer:
        return held + offered - worth(_cheapest(view.hand, royals), royals)
    return held + offered / 2 if view.dealer in _allies(view) else held - offered / 2


def _plague(view: View) -> str:
    """The Plague move to make if the hand is weak enough, or "" if it is not."""
    offered = KINGDOM_OF[view.face_up]
    first_pass = view.phase is Phase.FIRST_PASS
    possible = [kingdom for kingdom in KINGDOMS if (kingdom == offered) == first_pass]
    worths = {kingdom: sum(worth(card, kingdom) for card in view.hand) for kingdom in possible}
    royals = max(worths, key=worths.__getitem__)
    enough = TO_KEEP_FROM_CAST_OFFS if view.plagued_by else TO_KEEP_FROM_PLAGUE
    if worths[royals] >= enough[view.players]:
        return ""
    return " ".join(("plague", *in_order(_worst_first(view.hand, royals)[: view.deck_size])))


def _lead(view: View, cards: Sequence[str]) -> str:
    """Lead the highest unplayed card of a kingdom if we hold one, and otherwise the cheapest card.

    Only the crowner's side leads royals this way, to draw out the opponents' royals.
    """
    gone = {*view.hand, *(play.card for play in view.played)}
    attacking = view.crowner in _allies(view)
    tops = [
        card
        for card in cards
        if (attacking or KINGDOM_OF[card] not in (view.royals, None))
        and not any(_outranks(other, card) for other in DECK if other not in gone)
    ]
    if tops:
        return max(tops, key=lambda card: worth(card, view.royals))
    return _cheapest(cards, view.royals)


def _outranks(other: str, card: str) -> bool:
    return KINGDOM_OF[other] == KINGDOM_OF[card] and RANK_OF[other] > RANK_OF[card]


def _follow(view: View, cards: Sequence[str]) -> str:
    so_far = [play.card for play in view.battle]
    winning = [card for card in cards if best_card([*so_far, card], view.royals) == card]
    if not winning or best_play(view.battle, view.royals).seat in _allies(view):
        return _cheapest(cards, view.royals)
    plays_last = len(so_far) == view.players - view.crusade - 1
    if not plays_last and KINGDOM_OF[winning[-1]] == view.led_kingdom:
        return winning[-1]
    return _cheapest(winning, view.royals)
