"""The Suit Game: sealed choices, who wins a trick, ties and the end."""

from collections import Counter
from itertools import permutations, product
from math import prod
from random import Random

import pytest

from rules_engine import bots, referee
from rules_engine.errors import IllegalMoveError
from rules_engine.records import RecordedChance
from rules_engine.titles.suit_game import GAME, rules
from rules_engine.titles.suit_game.events import TrickRevealed
from rules_engine.titles.suit_game.state import RANKS

NO_CHANCE = RecordedChance([])
NAMES = ("north", "east", "south", "west")


def choose(position, seat, card):
    return referee.play(position, seat, f"play {card}", NO_CHANCE)


def after(*tricks, players=2, ties="carry"):
    """Each trick is every seat's card, as in "K 2"."""
    seats = len(tricks[0].split()) if tricks else players
    position = referee.start(GAME, seats, {"ties": ties}, NO_CHANCE).position
    for trick in tricks:
        for seat, card in enumerate(trick.split()):
            position = choose(position, seat, card).position
    return position


def beats(card, other):
    return rules.highest((card, other)) == (0,)


def all_tied(ranks):
    return [f"{rank} {rank}" for rank in ranks]


@pytest.mark.parametrize(
    ("trick", "scores"),
    [
        ("K 10", (2, 0)),
        ("A 2", (0, 2)),
        ("A K", (2, 0)),
        ("J 3", (0, 2)),
        ("4 J", (0, 2)),
        ("2 7 K", (0, 3, 0)),
        ("K K A", (0, 0, 3)),
        ("5 5 9", (0, 0, 3)),
        ("9 9 5", (0, 0, 0)),
        ("A 3 Q K", (0, 4, 0, 0)),
        ("2 2 K", (0, 0, 0)),
    ],
)
def test_the_highest_card_not_knocked_out_wins_unless_it_is_shared(trick, scores):
    assert after(trick).scores == scores


@pytest.mark.parametrize(("players", "circles"), [(3, 378), (4, 9828)])
def test_exactly_this_many_tricks_hold_a_circle(players, circles):
    wins = {pair for pair in permutations(RANKS, 2) if beats(*pair)}
    rings = {frozenset((a, b, c)) for a, b, c in permutations(RANKS, 3) if {(a, b), (b, c), (c, a)} <= wins}
    tricks = Counter(map(frozenset, product(RANKS, repeat=players)))
    assert sum(count for cards, count in tricks.items() if any(ring <= cards for ring in rings)) == circles


def test_a_random_two_seat_game_that_discards_ties_is_drawn_with_the_exact_chance():
    # Inclusion and exclusion over the second seat's cards counts orders by margin, as a polynomial's
    # coefficients. Each coefficient has its own 64 bits of one large number.
    weights = [[1 << 64 * (1 + beats(a, b) - beats(b, a)) for b in RANKS] for a in RANKS]
    sums = [(0, [0] * 13)]
    for column in zip(*weights, strict=True):
        sums += [(size + 1, [*map(int.__add__, rows, column)]) for size, rows in sums]
    orders = sum((-1) ** (13 - size) * prod(rows) for size, rows in sums)
    assert orders >> 64 * 13 & (1 << 64) - 1 == 686732224


def test_carried_ties_go_to_the_next_winner():
    assert after("5 5", "6 6").view(None).pot == 4
    position = after("5 5", "6 6", "7 8")
    assert (position.scores, position.view(None).pot) == ((0, 6), 0)


def test_discarded_ties_go_to_nobody():
    assert after("5 5", "6 6", "7 8", ties="discard").scores == (0, 2)


def test_a_pot_left_at_the_end_goes_to_nobody_and_level_seats_share_the_win():
    end = after("A 2", "2 A", *all_tied(RANKS[2:]))
    assert (end.scores, end.winners, end.waiting_on, end.legal_moves(0)) == ((2, 2), (0, 1), (), ())


def test_most_cards_wins():
    assert after(*all_tied(RANKS[2:]), "A 2", "2 A").winners == (1,)


def test_a_seat_that_has_chosen_waits_with_no_move_and_no_score():
    position = choose(after(players=3), 1, "k").position
    assert (position.waiting_on, position.legal_moves(1), position.scores) == ((0, 2), (), (0, 0, 0))


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_others_learn_only_that_a_seat_has_chosen(viewer):
    king, two = (choose(after(players=3), 1, card) for card in ("K", "2"))
    assert king.position.view(viewer) == two.position.view(viewer)
    assert [t for t in king.events if t.reaches(viewer)] == [t for t in two.events if t.reaches(viewer)]
    assert king.position.view(viewer).seats[1].has_chosen


def test_the_chooser_sees_its_card_sealed_and_gone_from_its_hand():
    view = choose(after(), 1, "K").position.view(1)
    assert (view.choice, view.seats[1].remaining) == ("K", RANKS[:-1])


def test_an_imagined_sealed_card_is_any_that_the_seat_has_left():
    view = choose(after("K 4"), 1, "9").position.view(0)
    assert {GAME.imagine(view, Random(seed)).choices[1] for seed in range(150)} == set(RANKS) - {"4"}


def test_only_the_last_card_is_a_formality():
    assert after(*all_tied(RANKS[:11])).formality(0) is None
    assert after(*all_tied(RANKS[:12])).formality(0) == "play K"


@pytest.mark.parametrize(("card", "reason"), [("k", "already played the King"), ("11", "Give one rank")])
def test_a_refusal_says_why(card, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        choose(after("K 4"), 0, card)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (after("2 7 K"), "The 2 knocked out the King. east won 3 cards with the 7, the highest card left."),
        (after("5 5", "9 4"), "north won 4 cards (2 from the pot) with the 9, the highest card."),
        (after("5 5"), "north and east tied with the 5, the highest card, so the pot grew to 2 cards."),
        (after("5 5", ties="discard"), "so the cards went to nobody."),
        (after(*all_tied(RANKS)), "so the pot of 26 cards went to nobody."),
    ],
)
def test_the_reveal_says_why(position, words):
    assert GAME.wording.narrate(TrickRevealed(position.state.tricks[-1]), NAMES).endswith(words)


def test_easy_mixes_its_cards_and_plays_stronger_ones_for_a_pot():
    def choices(position):
        view, moves = position.view(0), position.legal_moves(0)
        return Counter(bots.choose(GAME, "easy", view, moves, Random(seed)) for seed in range(60))

    weak = ("play A", "play 2", "play 3", "play 4")
    plain, for_a_pot = (choices(after("6 6", "7 7", ties=ties)) for ties in ("discard", "carry"))
    assert len(plain) >= 9 and len(for_a_pot) >= 3
    assert sum(for_a_pot[move] for move in weak) * 4 < sum(plain[move] for move in weak)
