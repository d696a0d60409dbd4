"""Where each of Kingpost's own games keeps its cards. A new one adds an entry to `CARDS`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules_engine.conformance.cards import EVERYONE, Cards, Pile, hands
from rules_engine.titles import john_o_groats


def _four_kingdoms(state: Any) -> list[Pile]:
    battles = (*(battle.plays for battle in state.finished_battles), state.battle)
    return [
        *hands(state.hands),
        Pile("deck", state.deck),
        Pile("discard", (state.discard,) if state.discard else (), (state.dealer,)),
        Pile("face up", () if state.face_up_fate == "taken" else (state.face_up,), EVERYONE),
        Pile("played", tuple(play.card for plays in battles for play in plays), EVERYONE),
    ]


def _four_kingdoms_shown(state: Any) -> Iterable[str]:
    last_battle = state.last_battle.plays if state.last_battle else ()
    return (*(play.card for play in last_battle), *(["wizard"] if state.charmed else []))


def _four_kingdoms_match(state: Any) -> list[Pile]:
    """Each round has its own deck, so a card is known by its round too: `3/red-king`."""
    return [
        replace(pile, name=f"{number}/{pile.name}", cards=tuple(f"{number}/{card}" for card in pile.cards))
        for number, one in enumerate(state.rounds, 1)
        for pile in _four_kingdoms(one)
    ]


def _four_kingdoms_match_shown(state: Any) -> Iterable[str]:
    return [
        f"{number}/{card}" for number, one in enumerate(state.rounds, 1) for card in _four_kingdoms_shown(one)
    ]


def _kingdom_battle(state: Any) -> list[Pile]:
    return [
        *hands(state.hands),
        Pile("draw pile", state.draw_pile),
        Pile("discards", state.discards, EVERYONE),
    ]


def _suit_game(state: Any) -> list[Pile]:
    piles = []
    for seat, choice in enumerate(state.choices):
        held = (f"{seat}:{rank}" for rank in state.unrevealed(seat) if rank != choice)
        piles += [
            Pile(f"hand {seat}", tuple(held), (seat,)),
            Pile(f"sealed {seat}", (f"{seat}:{choice}",) if choice else (), (seat,)),
            Pile(f"played {seat}", tuple(f"{seat}:{trick.cards[seat]}" for trick in state.tricks), EVERYONE),
        ]
    return piles


def _jocasta(state: Any) -> list[Pile]:
    """Each point of a piece counts as a card: it is on the board, or in the other seat's score."""
    on_board = (f"point of {piece.seat}" for piece in state.pieces for _ in range(piece.number))
    captured = ("point of 1",) * state.scores[0] + ("point of 0",) * state.scores[1]
    return [Pile("board", tuple(on_board), EVERYONE), Pile("captured", captured, EVERYONE)]


def _john_o_groats(state: Any) -> list[Pile]:
    return [
        Pile("face up", ("card",) * sum(state.cards_left), EVERYONE),
        Pile("removed", ("card",) * sum(john_o_groats.GAME.scores(state)), EVERYONE),
    ]


CARDS = {
    "four-kingdoms": Cards(
        _four_kingdoms,
        secret_fields=("hands", "deck", "discard", "swaps"),
        shown=_four_kingdoms_shown,
        conceals=lambda state, move: move.startswith(("discard", "plague")),
    ),
    "four-kingdoms-match": Cards(
        _four_kingdoms_match,
        secret_fields=("hands", "deck", "discard", "swaps"),
        shown=_four_kingdoms_match_shown,
        conceals=lambda state, move: move.split()[2] in ("discard", "plague"),
    ),
    "kingdom-battle": Cards(_kingdom_battle, secret_fields=("hands", "draw_pile"), tallies=("shuffles",)),
    "suit-game": Cards(_suit_game, conceals=lambda state, move: state.choices.count(None) > 1),
    "jocasta": Cards(_jocasta),
    "john-o-groats": Cards(_john_o_groats),
}
