"""Kingdom Battle: what a seat knows and imagines, and how the easy bot uses it."""

from dataclasses import replace
from random import Random

import pytest

from rules_engine import bots, referee
from rules_engine.chance import RandomChance
from rules_engine.titles.kingdom_battle import GAME
from rules_engine.titles.kingdom_battle.cards import DECK
from rules_engine.titles.kingdom_battle.state import Kingdom, Phase
from tests.rules_engine.titles.kingdom_battle.staging import FRESH, play, staged, step


def worlds(position, viewer, count=60):
    return [GAME.imagine(position.view(viewer), Random(seed)) for seed in range(count)]


def just_reshuffled():
    """Seat 0 has drawn one of 2H, 3H and 4H from a new draw pile."""
    position = staged("3D 4D", FRESH, FRESH, FRESH, discards="2H 3H 4H 5H", phase=Phase.DRAW)
    state = position.state
    held = tuple(card for card in DECK if any(card in hand for hand in state.hands))
    emptied = replace(position, state=replace(state, draw_pile=(), shuffles=(held,)))
    return step(emptied, "draw deck", "deck 3H 2H 4H").position


def test_a_card_taken_from_the_discards_is_known_until_it_is_laid_down():
    position = play(staged("3D", phase=Phase.DRAW), "draw discard")
    assert position.view(1).seats[0].known_cards == ("2H",)
    assert all("2H" in world.hands[0] for world in worlds(position, 1, 10))
    assert play(position, "play 2H").view(1).seats[0].known_cards == ()


@pytest.mark.parametrize("viewer", [1, None])
def test_a_card_drawn_from_the_deck_is_the_drawers_secret(viewer):
    position = staged("3D", phase=Phase.DRAW)
    reordered = replace(position, state=replace(position.state, draw_pile=position.state.draw_pile[::-1]))
    one, other = step(position, "draw deck"), step(reordered, "draw deck")
    assert one.position.view(0) != other.position.view(0)
    assert one.position.view(viewer) == other.position.view(viewer)
    assert [t for t in one.events if t.reaches(viewer)] == [t for t in other.events if t.reaches(viewer)]


def test_after_a_reshuffle_old_cards_stay_in_hands_and_a_new_one_is_any_of_those_shuffled():
    shuffled = {"2H", "3H", "4H"}
    imagined = worlds(just_reshuffled(), 1)
    assert all(set(world.draw_pile) < shuffled and not shuffled & set(world.hands[2]) for world in imagined)
    assert {tuple(shuffled & set(world.hands[0])) for world in imagined} == {("2H",), ("3H",), ("4H",)}
    assert any("3D" in world.hands[2] for world in imagined)


def test_playing_a_reshuffled_card_shows_that_the_others_are_in_the_draw_pile():
    imagined = worlds(play(just_reshuffled(), "play 3H"), None)
    assert {world.draw_pile for world in imagined} == {("2H", "4H"), ("4H", "2H")}


def test_a_fallen_seat_alone_remembers_the_hand_that_left_with_it():
    position = play(staged("8C 3D", Kingdom(hp=4), Kingdom(reflection=True), FRESH), "play 8C 1")
    assert (position.view(0).hand, position.view(0).lost_hand) == ((), ("3D",))
    assert not any("3D" in world.draw_pile for world in worlds(position, 0))
    assert any("3D" in world.draw_pile for world in worlds(position, 1))


def test_imagined_games_match_the_view_through_several_reshuffles():
    rng = Random(0)
    position = referee.start(GAME, 4, {"spent_cards": True}, RandomChance(rng)).position
    most_shuffles = 0
    while not position.over:
        viewer = rng.choice([0, 1, 2, 3, None])
        view = position.view(viewer)
        world = GAME.imagine(view, rng)
        assert GAME.view(world, viewer) == view
        assert sorted(sum(world.hands, world.draw_pile + world.discards)) == sorted(DECK)
        most_shuffles = max(most_shuffles, len(view.shuffles))
        (seat,) = position.waiting_on
        move = "pass" if view.phase is Phase.PLAY else rng.choice(position.legal_moves(seat))
        position = referee.play(position, seat, move, RandomChance(rng)).position
    assert most_shuffles >= 3


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (staged("2C KD", FRESH, Kingdom(hp=2)), "play 2C 1"),
        (staged("KC 2D", Kingdom(kp=48), FRESH), "play 2D"),
        (staged("KC 3H", Kingdom(hp=5), Kingdom(reflection=True)), "play 3H"),
        (staged("9H AH"), "pass"),
        (staged("2D", discards="KD", phase=Phase.DRAW), "draw discard"),
        (staged("2D", discards="KH", phase=Phase.DRAW), "draw deck"),
        (staged("2D AD KC", phase=Phase.DISCARD), "discard 2D"),
    ],
)
def test_easy_makes_the_obvious_move(position, move):
    assert bots.choose(GAME, "easy", position.view(0), position.legal_moves(0), Random(0)) == move


@pytest.mark.parametrize("spent_cards", [False, True])
def test_easy_beats_random(spent_cards):
    def wins(seed):
        rng, easy = Random(seed), seed % 2
        position = referee.start(GAME, 2, {"spent_cards": spent_cards}, RandomChance(rng)).position
        while not position.over:
            (seat,) = position.waiting_on
            level = "easy" if seat == easy else "random"
            move = bots.choose(GAME, level, position.view(seat), position.legal_moves(seat), rng)
            position = referee.play(position, seat, move, RandomChance(rng)).position
        return position.winners == (easy,)

    assert sum(map(wins, range(60))) >= 48
