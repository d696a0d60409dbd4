"""A game's basics, and rows of cards for the rules pages, drawn with the boards' own artwork."""

from functools import cache

from django import template
from django.template.loader import render_to_string

from games.web.boards.four_kingdoms import Card
from games.web.boards.pieces import Face
from rules_engine.protocol import AnyGame
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, RANK_OF, WIZARD, card_name

register = template.Library()


@register.inclusion_tag("rules/cards.html")
def kingdom_cards(cards: str, winner: str = "", royals: str = "") -> dict[str, object]:
    """`{% kingdom_cards "red-king wizard" winner="red-king" royals="red" %}`"""

    def pictured(card: str) -> Card:
        kingdom = KINGDOM_OF[card]
        number = RANK_OF[card] + 1 if kingdom else None
        return Card(card_name(card), kingdom or WIZARD, card.split("-")[-1], number, kingdom == royals)

    return {"cards": [(pictured(card), card == winner) for card in cards.split()], "kingdoms": True}


@register.inclusion_tag("rules/cards.html")
def suit_cards(cards: str, winner: str = "") -> dict[str, object]:
    """`{% suit_cards "KS 2H 7D" winner="7D" %}`"""
    return {"cards": [(Face.of(card), card == winner) for card in cards.split()]}


@cache
def _basics(game: AnyGame) -> str:
    return render_to_string([f"rules/basics/{game.slug}.html", "rules/basics/plain.html"], {"game": game})


@register.simple_tag
def basics(game: AnyGame) -> str:
    """The game's few cards of explanation. Every table's page has them, so they are drawn only once."""
    return _basics(game)
