"""The bitmask path of the Four Kingdoms bots, held to the rules move for move."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from rules_engine.titles.four_kingdoms import GAME
from rules_engine.titles.four_kingdoms.bots.bidding import Bidding
from rules_engine.titles.four_kingdoms.bots.bitmasks import PLAIN, each, plain
from rules_engine.titles.four_kingdoms.bots.determinization import imagined_deals
from rules_engine.titles.four_kingdoms.bots.inference import battles_so_far
from rules_engine.titles.four_kingdoms.bots.rollouts import roll_out, usual_card
from rules_engine.titles.four_kingdoms.bots.solver import solve
from rules_engine.titles.four_kingdoms.imagine import DECK_PLACE, room_of, whereabouts
from rules_engine.titles.four_kingdoms.state import Phase, battles_won, side_of, sides
from tests.rules_engine.titles.four_kingdoms.staging import Stacked, dealt, random_game

pytestmark = pytest.mark.parametrize("players", [3, 4])


@cache
def states(players):
    # Random games seldom have two Kings contest a revolt's led Wizard.
    revolt = dealt(("wizard", "red-king", "blue-king", "")[:players], "green-friar", revolt=True)
    revolt.passes(2 * players - 1).play("revolt")
    staged = [revolt.cards(card).state for card in ("wizard", "red-king", "blue-king")]
    return staged + [table.state for seed in range(10) for table in random_game(players, seed)]


def in_battle(players):
    return [state for state in states(players) if state.phase is Phase.BATTLE]


def on_bitmasks(state):
    field, (*_, spot) = battles_so_far(GAME.view(state, None))
    return field, spot, [field.ranking.ranked(plain(hand)) for hand in state.hands]


def plays(state):
    return [move for move in GAME.legal_moves(state, state.turn) if move not in GAME.asides]


def after(state, move):
    """The next state, and the battles that each side has won in the round of this move."""
    then = GAME.apply(state, state.turn, move, Stacked()).state
    won = battles_won(then) if then.phase is Phase.BATTLE else then.finished_rounds[-1].battles_won
    return then, tuple(sum(won[seat] for seat in side) for side in sides(state.players))


def test_the_sample_games_have_every_kind_of_round(players):
    views = [GAME.view(state, None) for state in in_battle(players)]
    assert any(view.crusade for view in views) == (players == 4)
    wizard_led = [view for view in views if view.battle and view.led_kingdom is None]
    assert {view.revolt for view in wizard_led} == {False, True}


def test_every_card_is_as_legal_and_wins_as_much_as_the_rules_say(players):
    for state in in_battle(players):
        field, spot, hands = on_bitmasks(state)
        bits = {move: field.ranking.bit[move.split()[1]] for move in plays(state)}
        assert spot.turn == state.turn
        assert field.playable(spot, hands[state.turn]) == sum(bits.values())
        for move, card in bits.items():
            _, won = after(state, move)
            assert field.battles_won(field.after(spot, card).tally)[: len(won)] == won


def test_a_rollout_ends_as_the_rules_do_when_every_seat_plays_its_usual_card(players):
    for state in in_battle(players)[::15]:
        field, spot, hands = on_bitmasks(state)
        tally = roll_out(field, spot, hands)
        names = {bit: card for card, bit in field.ranking.bit.items()}
        while state.phase is Phase.BATTLE:
            field, spot, hands = on_bitmasks(state)
            move = f"play {names[usual_card(field, spot, hands[state.turn])]}"
            assert move in plays(state)
            state, won = after(state, move)
        assert field.battles_won(tally)[: len(won)] == won


def most_battles(state, side):
    """Plain minimax on the rules."""
    results = [
        most_battles(then, side) if then.phase is Phase.BATTLE else won[side[0]]
        for then, won in (after(state, move) for move in plays(state))
    ]
    return max(results) if state.turn in side else min(results)


def test_the_solver_agrees_with_minimax_on_the_rules(players):
    endings = [state for state in in_battle(players) if len(state.hands[state.turn]) in (2, 3)]
    for state in Random(0).sample(endings, 25):
        field, spot, hands = on_bitmasks(state)
        side = side_of(state.turn, players)
        payoffs = {tally: field.battles_won(tally)[side[0]] for tally in range(2**9)}
        assert solve(field, spot, hands, payoffs, state.turn) == most_battles(state, side)


def test_imagined_deals_fit_all_that_the_seat_knows(players):
    names = {bit: card for card, bit in PLAIN.items()}
    for state in [state for state in states(players) if state.turn is not None][::25]:
        view = GAME.view(state, state.turn)
        places_of = whereabouts(view, room_of(view))
        for hands, deck in islice(imagined_deals(view, Bidding(view), Random(0)), 8):
            assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
            assert (sum(hands) + deck).bit_count() == sum(view.hand_sizes) + view.deck_size
            piles = {**dict(enumerate(hands)), DECK_PLACE: deck}
            assert piles.pop(view.seat) == plain(view.hand)
            assert all(place in places_of[names[card]] for place in piles for card in each(piles[place]))
