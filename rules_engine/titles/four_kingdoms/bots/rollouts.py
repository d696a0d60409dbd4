"""The rollout policy, and rollouts in which every seat follows it.

The policy is a few fast rules of thumb that use only the seat's own hand and the public cards. Its choice is
called the *usual* card.
"""

from rules_engine.titles.four_kingdoms.bots.bitmasks import Ranking, each
from rules_engine.titles.four_kingdoms.bots.field import Field, Spot

_TRUMPS_WORTH_DRAWING = 4


def usual_card(field: Field, spot: Spot, hand: int) -> int:
    if not spot.waiting:
        return _lead(field, spot.winner, hand, spot.live ^ hand)
    kin, beats = field.ranking.battles[spot.led]
    legal, beaters = hand & kin or hand, beats[spot.best]
    if not legal & beaters:
        return legal & -legal
    _, unit, safe = spot.waiting[0]
    ahead = unit == field.units[spot.winner]
    return _contest(legal, beaters, kin, 0 if safe else spot.live ^ hand, ahead)


def roll_out(field: Field, spot: Spot, hands: list[int]) -> int:
    """Play the round to its end with the rollout policy, and return the final tally. Modifies `hands`.

    This inlines `usual_card` and `Field.after` in one loop, because a search spends most of its time here.
    """
    waiting, led, best, winner, live, tally = spot
    battles, followers, units = field.ranking.battles, field.followers, field.units
    while True:
        if not waiting:
            hand = hands[winner]
            if not hand & hand - 1:
                return tally + last_battle(field, winner, hands) if hand else tally
            led = _lead(field, winner, hand, live ^ hand)
            hands[winner] = hand ^ led
            live ^= led
            best, waiting = led, followers[winner]
        kin, beats = battles[led]
        beaters = beats[best]
        for seat, unit, safe in waiting:
            hand = hands[seat]
            legal = hand & kin or hand
            card = legal & -legal
            if legal & beaters:
                if card != legal:
                    card = _contest(legal, beaters, kin, 0 if safe else live ^ hand, unit == units[winner])
                if card & beaters:
                    winner, beaters = seat, beats[card]
            hands[seat] = hand ^ card
            live ^= card
        tally += units[winner]
        waiting = ()


def last_battle(field: Field, leader: int, hands: list[int]) -> int:
    """Play the last battle, when each seat has one card left, and return the winner's tally unit."""
    led = hands[leader]
    beats, won = field.ranking.battles[led][1], field.units[leader]
    beaters = beats[led]
    for seat, unit, _ in field.followers[leader]:
        if hands[seat] & beaters:
            beaters, won = beats[hands[seat]], unit
    return won


def usual_discard(ranking: Ranking, hand: int) -> int:
    """Discard a kingdom's only card, so as to trump that kingdom later, or else the weakest card."""
    for card in each(hand):
        if hand & ranking.battles[card][0] == card and not ranking.is_precious(card):
            return card
    return hand & -hand


def _lead(field: Field, seat: int, hand: int, unseen: int) -> int:
    """The crowner's side draws trumps. Otherwise lead a kingdom's highest live card, or the weakest card."""
    ranking = field.ranking
    trumps = hand & ranking.trumps
    commons = hand ^ trumps
    if trumps:
        hostile = unseen & ranking.trumps
        attacking = field.units[seat] == field.units[field.crowner]
        # Of two masks with no card in common, the greater has the highest card.
        if trumps > hostile and (attacking or not commons):
            return 1 << trumps.bit_length() - 1
        if attacking and seat != field.crowner and hostile.bit_count() >= _TRUMPS_WORTH_DRAWING:
            return trumps & -trumps
    while commons:
        card, betters = ranking.tops[commons.bit_length()]
        if not unseen & betters:
            return card
        commons ^= card
    return hand & -hand


def _contest(legal: int, beaters: int, kin: int, feared: int, ahead: bool) -> int:
    """Choose a card when the seat is able to beat the best card so far.

    `kin` is the led kingdom's cards, and `feared` the cards that opponents yet to play might hold. `ahead`
    means that the seat's own side is winning the battle.
    """
    winning = legal & beaters
    if not feared & kin & beaters:
        return legal & -legal if ahead else winning & -winning
    return 1 << winning.bit_length() - 1 if legal & kin else winning & -winning
