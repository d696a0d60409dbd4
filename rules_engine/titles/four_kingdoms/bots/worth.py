"""Rules of thumb for valuing a hand. `easy` bids by them, and the search assumes that others roughly do."""

from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, RANK_OF, WIZARD

# Roughly the chance that a card wins a battle, by rank.
_ROYAL_WORTH = (0.45, 0.5, 0.55, 0.65, 0.8, 1.0)
_COMMON_WORTH = (0.0, 0.01, 0.02, 0.06, 0.18, 0.5)
_REVOLT_WORTH = (0.03, 0.06, 0.1, 0.2, 0.4, 0.85)
_WIZARD_WORTH = 0.9

# The total worth that a hand needs for each bid, by seat count where that matters.
TO_CROWN = {3: 3.2, 4: 2.2}
TO_CRUSADE = 3.3
TO_KEEP_FROM_PLAGUE = {3: 3.2, 4: 2.2}
# After a Plague the deck holds somebody's worst cards, so only a hopeless hand gains by swapping with it.
TO_KEEP_FROM_CAST_OFFS = {3: 1.5, 4: 1.0}


def worth(card: str, royals: str | None) -> float:
    if card == WIZARD:
        return _WIZARD_WORTH
    if royals is None:
        return _REVOLT_WORTH[RANK_OF[card]]
    return (_ROYAL_WORTH if KINGDOM_OF[card] == royals else _COMMON_WORTH)[RANK_OF[card]]
