"""Determinization: samples the hidden cards, favouring deals that explain the bidding and play so far.

This is the Metropolis algorithm. A random walk starts from any deal that fits the view, and keeps proposing
to swap two unseen cards. A swap that makes the deal more likely is always accepted. Any other is accepted
with probability equal to the ratio of the likelihoods.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from rules_engine.titles.four_kingdoms.bots.bidding import Bidding
from rules_engine.titles.four_kingdoms.bots.bitmasks import PLAIN, plain
from rules_engine.titles.four_kingdoms.bots.inference import DISCARD_SHIFT, Likelihoods
from rules_engine.titles.four_kingdoms.imagine import DECK_PLACE, DISCARD_PLACE, room_of, whereabouts
from rules_engine.titles.four_kingdoms.scatter import scatter
from rules_engine.titles.four_kingdoms.view import View

# Each seat's hand and the face-down deck, as plain masks.
Deal = tuple[list[int], int]

_SWAPS_A_DEAL = 20
# When seats are known to lack kingdoms, swaps cannot reach every possible deal. So each walk is short, and
# then restarts from a new deal. Its first deals are dropped as burn-in.
_DEALS_A_WALK, _DEALS_DROPPED = 30, 2


def imagined_deals(view: View, speaking: Bidding, rng: Random) -> Iterator[Deal]:
    """Yield sampled deals for as long as the caller asks."""
    room = room_of(view)
    places_of = whereabouts(view, room)
    # A slot holds one unseen card. It is (owner, bit shift within the owner's holding, mask of the cards that
    # could be there). The shift is not zero only for the dealer's discard.
    slots = [
        (view.dealer, DISCARD_SHIFT, allowed) if place == DISCARD_PLACE else (place, 0, allowed)
        for place, size in enumerate(room)
        for allowed in [plain(card for card, places in places_of.items() if place in places)] * size
    ]
    pairs = [(i, j) for i, j in combinations(range(len(slots)), 2) if slots[i][:2] != slots[j][:2]]
    likelihoods = {owner: Likelihoods(view, speaking, owner) for owner in {slot[0] for slot in slots}}
    while True:
        cards = [PLAIN[card] for pile in scatter(places_of, room, rng) for card in pile]
        holdings = [plain(view.hand) if owner == view.seat else 0 for owner in range(DECK_PLACE + 1)]
        for card, (owner, shift, _) in zip(cards, slots, strict=True):
            holdings[owner] |= card << shift
        for step in range(-_DEALS_DROPPED, _DEALS_A_WALK):
            if pairs:
                _swap(rng.choices(pairs, k=_SWAPS_A_DEAL), slots, cards, holdings, likelihoods, rng)
            if step >= 0:
                hands = holdings[: view.players]
                hands[view.dealer] %= 1 << DISCARD_SHIFT
                yield hands, holdings[DECK_PLACE]


def _swap(
    pairs: list[tuple[int, int]],
    slots: list[tuple[int, int, int]],
    cards: list[int],
    holdings: list[int],
    likelihoods: dict[int, Likelihoods],
    rng: Random,
) -> None:
    for i, j in pairs:
        one, one_shift, one_allows = slots[i]
        other, other_shift, other_allows = slots[j]
        if not (cards[j] & one_allows and cards[i] & other_allows):
            continue
        both = cards[i] | cards[j]
        of_one, of_other = likelihoods[one], likelihoods[other]
        first = holdings[one] ^ both << one_shift
        if one == other:
            first = second = first ^ both << other_shift
            odds = of_one[first] / of_one[holdings[one]]
        else:
            second = holdings[other] ^ both << other_shift
            odds = of_one[first] * of_other[second] / (of_one[holdings[one]] * of_other[holdings[other]])
        if odds >= 1 or rng.random() < odds:
            holdings[one], holdings[other] = first, second
            cards[i], cards[j] = cards[j], cards[i]
