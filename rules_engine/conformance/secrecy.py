"""What a viewer has never seen, what it is shown, and positions that it should not tell apart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from rules_engine import codec, registry, rounds
from rules_engine.conformance import own_games
from rules_engine.conformance.cards import Cards, Pile
from rules_engine.conformance.playthroughs import Setup, playthrough
from rules_engine.protocol import AnyGame
from rules_engine.referee import Position, Transition


def cards_of(game: AnyGame) -> Cards:
    """From the `conformance` module of the game's package. A game with no secrets needs none."""
    package = registry.package_of(game.slug)
    if package is None:
        return own_games.CARDS[game.slug]
    cards = getattr(package.module("conformance"), "CARDS", None)
    if isinstance(cards, dict):
        cards = cards.get(game.slug)
    if isinstance(cards, Cards):
        return cards
    if game.secrets:
        raise AssertionError(
            "Say where the cards are, with CARDS = Cards(...) in the package's conformance.py. "
            "If nothing is ever hidden, give the game secrets=False."
        )
    return Cards(lambda state: ())


def piles(position: Position) -> Sequence[Pile]:
    return cards_of(position.game).piles(position.state)


def census(position: Position) -> Counter[str]:
    return Counter(card for pile in piles(position) for card in pile.cards)


def whereabouts(position: Position) -> set[tuple[str, str]]:
    return {(card, pile.name) for pile in piles(position) for card in pile.cards}


def imagined(position: Position, view: Any, rng: Random) -> Position:
    return replace(position, state=position.game.imagine(view, rng))


@cache
def never_seen(setup: Setup) -> list[dict[int | None, frozenset[str]]]:
    """For each moment and viewer, the cards that it has not seen since the whole deck was last shuffled."""
    deck = frozenset(census(playthrough(setup)[0].position))
    unseen, history = dict.fromkeys(setup.viewers, deck), []
    for moment in playthrough(setup):
        if any(deck <= set(line.split()) for line in moment.chance_lines):
            unseen = dict.fromkeys(setup.viewers, deck)
        now, shown = piles(moment.position), cards_of(setup.game).shown(moment.position.state)
        unseen = {
            viewer: cards.difference(shown, *(pile.cards for pile in now if viewer in pile.seen_by))
            for viewer, cards in unseen.items()
        }
        history.append(unseen)
    return history


def texts(data: Any, number: int | None = None) -> set[str]:
    """Every string in a JSON value. One inside a round is also given as a card of that round."""
    if isinstance(data, dict):
        return texts(list(data.values()), data.get("round") or data.get("round_number") or number)
    if isinstance(data, list):
        return set().union(*(texts(item, number) for item in data))
    return {data, f"{number}/{data}"} if isinstance(data, str) else set()


def of_one_deck(cards: Iterable[str], move: str) -> list[str]:
    """Those cards that are from the deck which the move is played with, and that it does not name."""
    number, words = rounds.split(move)
    deck = f"{number}/" if number else ""
    return sorted(card for card in cards if card.startswith(deck) and plain(card) not in words.split())


def plain(card: str) -> str:
    return card.rpartition("/")[2]


def renamed(data: Any, names: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: renamed(value, names) for key, value in data.items()}
    return [renamed(item, names) for item in data] if isinstance(data, list) else names.get(data, data)


def swapped(position: Position, first: str, second: str) -> Position:
    """The position with two cards in each other's places."""
    data = codec.encode(position.state)
    holder = data["rounds"][int(first.split("/")[0]) - 1] if position.game.match else data
    for field in cards_of(position.game).secret_fields:
        holder[field] = renamed(holder[field], {plain(first): plain(second), plain(second): plain(first)})
    return replace(position, state=codec.decode(position.game.state_type, data))


def shown_to(setup: Setup, position: Position, viewer: int | None, tried: Sequence[str] = ()) -> list[object]:
    """All that a viewer gets of a position, with the answers to the illegal moves among `tried`."""
    view, wording = position.view(viewer), setup.game.wording
    shown: list[object] = [
        view,
        wording.describe(view, setup.names),
        position.waiting_on,
        position.scores,
        position.outcome,
    ]
    # A formality is played at once, so its timing shows everyone that there was one.
    shown.append([position.formality(seat) is None for seat in setup.seats])
    if viewer is not None:
        moves = position.legal_moves(viewer)
        shown += [moves, [wording.label(view, move) for move in moves]]
        if viewer in position.waiting_on:
            shown.append([wording.why_not(view, move) for move in tried if move not in moves])
    return shown


def result_for(setup: Setup, transition: Transition, viewer: int | None) -> tuple[list[object], list[object]]:
    events = [told.event for told in transition.events if told.reaches(viewer)]
    return events, shown_to(setup, transition.position, viewer)
