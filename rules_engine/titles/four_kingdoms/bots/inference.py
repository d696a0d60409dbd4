"""The likelihood of a sampled hand, given what its seat has bid and played.

No likelihood is ever zero, since anyone may bluff or blunder. Hard constraints, such as a kingdom that a seat
is known to lack, are applied by `imagine`.
"""

from collections.abc import Iterator
from math import exp

from rules_engine.titles.four_kingdoms.bots.bidding import Bidding
from rules_engine.titles.four_kingdoms.bots.bitmasks import EVERY_CARD, PLAIN, plain, ranking
from rules_engine.titles.four_kingdoms.bots.field import Field, Spot, field_of
from rules_engine.titles.four_kingdoms.bots.rollouts import usual_card, usual_discard
from rules_engine.titles.four_kingdoms.bots.worth import TO_CROWN, TO_CRUSADE
from rules_engine.titles.four_kingdoms.cards import DECK, KINGDOM_OF
from rules_engine.titles.four_kingdoms.state import Call, Fate
from rules_engine.titles.four_kingdoms.view import View

# A holding is a plain mask of a seat's hand. The dealer's also has its discard, shifted up this many bits.
DISCARD_SHIFT = len(DECK)

# How far a player's valuation of a hand strays from the estimate in `worth`, and how often a bid ignores that
# estimate altogether.
_LOOSENESS = 0.2
_WHIM = 0.03
# The probability that a player picks the rollout policy's card, a card of the same kind (such as another that
# wins the battle), or any legal card.
_USUAL, _USUAL_KIND, _ANY = 0.5, 0.38, 0.12
_ODD_DISCARD, _TRUMP_DISCARD = 0.2, 0.01
# How fast the likelihood of the cards given up in a Plague falls as their worth rises.
_RELUCTANCE = 4.0


def battles_so_far(view: View) -> tuple[Field, list[Spot]]:
    """The round's `Field`, and its `Spot` before each card played and after the last. Needs a crowner."""
    assert view.crowner is not None
    field = field_of(view.players, view.royals, view.crowner, view.crusade)
    bit = field.ranking.bit
    spots = [field.opening(view.dealer, bit[view.face_up] if view.face_up_fate is Fate.TURNED_DOWN else 0)]
    for play in view.played:
        spots.append(field.after(spots[-1], bit[play.card]))
    return field, spots


class Likelihoods(dict[int, float]):
    """Maps a holding to its likelihood, for one seat or the deck. Values are computed on first use."""

    def __init__(self, view: View, speaking: Bidding, place: int) -> None:
        self._bidding = speaking
        self._to_crown = TO_CROWN[view.players]
        self._calls = list(_calls_on_this_hand(view, place))
        self._played = plain(play.card for play in view.played if play.seat == place)
        self._dealt = EVERY_CARD ^ PLAIN[view.face_up]
        self._plays: list[tuple[Spot, int]] = []
        if view.crowner is not None:
            self._field, spots = battles_so_far(view)
            bit = self._field.ranking.bit
            turns = zip(spots, view.played, strict=False)
            self._plays = [(spot, bit[play.card]) for spot, play in turns if play.seat == place]
        self._cast_offs = 0
        if view.plagued_by and (place in view.plagued_by[1:] or place >= view.players):
            self._cast_offs = view.deck_size
            self._offered = ranking(KINGDOM_OF[view.face_up])

    def __missing__(self, holding: int) -> float:
        discard, hand = holding >> DISCARD_SHIFT, holding & EVERY_CARD | self._played
        dealt = (hand | discard) & self._dealt
        likelihood = 1.0
        for turn, call in self._calls:
            likelihood *= self._of_call(turn, call, dealt)
        if self._cast_offs:
            cast_offs = self._offered.weakest(dealt, self._cast_offs)
            likelihood *= exp(-_RELUCTANCE * self._offered.worth(cast_offs))
        if discard:
            likelihood *= self._of_discard(hand, discard)
        if self._plays:
            likelihood *= self._of_plays(hand)
        self[holding] = likelihood
        return likelihood

    def _of_call(self, turn: int, call: Call, hand: int) -> float:
        best, royals = self._bidding.best(turn, hand)
        if call.kind == "pass":
            return _WHIM + _leaning(self._to_crown - best)
        prospect = best if royals == call.kingdom else self._bidding.prospect(turn, hand, call.kingdom)
        chosen = exp((prospect - best) / _LOOSENESS)
        if call.crusade:
            chosen *= _leaning(prospect - TO_CRUSADE)
        elif turn != self._bidding.last_turn:
            chosen *= _leaning(prospect - self._to_crown)
        return _WHIM / 3 + chosen

    def _of_discard(self, hand: int, discard: int) -> float:
        order = self._field.ranking
        card = order.ranked(discard)
        if card == usual_discard(order, order.ranked(hand) | card):
            return 1.0
        return _TRUMP_DISCARD if order.is_precious(card) else _ODD_DISCARD

    def _of_plays(self, plain_hand: int) -> float:
        field, order = self._field, self._field.ranking
        hand, likelihood = order.ranked(plain_hand), 1.0
        for spot, card in self._plays:
            legal = field.playable(spot, hand)
            if legal != card:
                usual = usual_card(field, spot, hand)
                strong = order.battles[spot.led][1][spot.best] if spot.waiting else order.trumps
                kind = legal & (strong if usual & strong else ~strong)
                chance = _ANY / legal.bit_count()
                if card & kind:
                    chance += _USUAL_KIND / kind.bit_count() + _USUAL * (card == usual)
                likelihood *= chance
            hand ^= card
        return likelihood


def _calls_on_this_hand(view: View, seat: int) -> Iterator[tuple[int, Call]]:
    """A seat's calls with their turns, leaving out any made on the hand that it had before a Plague."""
    turn, swapped = 0, seat not in view.plagued_by
    for call in view.calls:
        if call.kind == "plague":
            swapped |= call.seat == seat
            continue
        if call.seat == seat and swapped:
            yield turn, call
        turn += 1


def _leaning(margin: float) -> float:
    """The probability of making a bid when the hand is `margin` above its threshold (a logistic curve)."""
    return 1 / (1 + exp(-margin / _LOOSENESS))
