"""Imagined states: each could have come about, and an unseen card goes wherever it could be."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from rules_engine.titles.four_kingdoms import GAME
from rules_engine.titles.four_kingdoms.cards import WIZARD
from rules_engine.titles.four_kingdoms.scatter import scatter
from rules_engine.titles.four_kingdoms.state import Ploys
from tests.rules_engine.titles.four_kingdoms.staging import EVERY_VARIATION, dealt, random_game

CHARMED = {"rest": "wizard red-peasant", "blind": "green-king"}


def plague_of(kingdom):
    return "plague " + " ".join(f"{kingdom}-{rank}" for rank in ("blacksmith", "friar", "knight", "queen"))


def worlds(table, seat):
    rng, view = Random(1), table.view(seat)
    return [GAME.imagine(view, rng) for _ in range(150)]


def places(table, seat, card):
    found = set()
    for state in worlds(table, seat):
        piles = {**dict(enumerate(state.hands)), "deck": state.deck, "discard": (state.discard,)}
        found |= {place for place, pile in piles.items() if card in pile}
    return found


def test_unseen_card_turns_up_in_every_hidden_place():
    table = dealt().play("crown red", "discard green-king")
    assert places(table, 0, WIZARD) == {1, 2, 3, "deck", "discard"}
    assert places(table, 3, WIZARD) == {0, 1, 2, "deck"}
    assert places(table, None, WIZARD) == {0, 1, 2, 3, "deck", "discard"}


def test_face_up_card_is_with_the_dealer_unless_discarded():
    table = dealt().play("crown red")
    assert places(table, 0, "red-peasant") == {3}
    assert places(table.play("discard red-peasant"), 0, "red-peasant") == {3, "discard"}
    assert places(table.cards("red-king yellow-king blue-king green-king"), 0, "red-peasant") == {"discard"}
    assert places(dealt().passes(4), 0, "red-peasant") == set()
    assert places(dealt(crusade=True).play("pass", "crown red crusade"), 0, "red-peasant") == {3}


def test_seat_never_holds_a_kingdom_that_it_has_shown_it_lacks():
    table = dealt().passes(4).play("crown blue").cards("red-king yellow-king")
    assert places(table, 2, "red-queen") == {0, 3, "deck"}


def test_charmed_wizard_leaves_the_dealer_only_by_plague_or_discard():
    table = dealt(**CHARMED, plague=True).passes(3)
    assert places(table, 1, WIZARD) == {3}
    assert places(table.play(plague_of("green")), 1, WIZARD) == {3, "deck"}
    assert places(table.play("pass", plague_of("red")), 1, WIZARD) == {3, 0}
    assert places(table, 0, WIZARD) == {3}
    assert places(dealt(**CHARMED).play("crown red", "discard wizard"), 1, WIZARD) == {3, "discard"}


def test_cards_given_up_stay_in_the_deck_or_with_the_next_seat_to_plague():
    table = dealt(plague=True).play(plague_of("red"), "pass")
    assert places(table, 0, "red-queen") == {"deck"}
    table.play(plague_of("yellow"), "pass", plague_of("blue"))
    assert places(table, 0, "red-queen") == {1}
    table.play("pass", plague_of("green"), "crown red", "discard blue-queen")
    assert places(table, 2, "blue-queen") == {3, "discard"}


def test_other_teams_ploys_are_any_that_fit_what_has_come_to_light():
    table = dealt(thief=True)
    assert {s.ploys[1] for s in worlds(table, 0)} == {Ploys(), Ploys(1, 2, 1), Ploys(1, 2, 3)}
    table.play("steal", seat=1).play("watch").finish_round()
    assert {s.ploys[1].thefts_left for s in worlds(table, 0)} == {1}
    assert {s.ploys[0].watches_left for s in worlds(table, 1)} == {1}
    assert {s.ploys[1].watches_left for s in worlds(table.finish_round(), 0)} == {1, 2}


def test_every_sharing_that_fits_is_equally_likely():
    rng = Random(1)
    allowed = {"a": (0, 1), "b": (0, 1), "c": (1, 2), "d": (0, 1, 2)}
    drawn = Counter(tuple(map(frozenset, scatter(allowed, (1, 2, 1), rng))) for _ in range(2000))
    assert len(drawn) == 5 and all(340 < count < 460 for count in drawn.values())


def played_from_the_deal(state):
    """Works out the deal that a state implies, and makes the round's moves again through the referee."""
    plays = [*(play for battle in state.finished_battles for play in battle.plays), *state.battle]
    hands = [{*hand, *(p.card for p in plays if p.seat == seat)} for seat, hand in enumerate(state.hands)]
    hands[state.dealer] = (hands[state.dealer] | {state.discard}) - {state.face_up, None}
    for swap in state.swaps:
        hands[swap.seat] = hands[swap.seat] - {*swap.received} | {*swap.given_up}
    rest = [state.face_up, *(state.swaps[0].received if state.swaps else state.deck)]
    blind = rest.pop() if state.charmed else None
    if blind:
        hands[state.dealer] = hands[state.dealer] - {WIZARD} | {blind}
        rest.insert(0, WIZARD)
    options = EVERY_VARIATION[state.players]
    table = dealt([" ".join(h) for h in hands], " ".join(rest), dealer=state.dealer, blind=blind, **options)
    given_up = {swap.seat: swap.given_up for swap in state.swaps}
    for call in state.calls:
        words = (
            given_up[call.seat] if call.kind == "plague" else (call.kingdom or "", "crusade" * call.crusade)
        )
        table.play(" ".join((call.kind, *words)))
    if state.discard:
        table.play(f"discard {state.discard}")
    return table.cards(" ".join(play.card for play in plays)).state


def assert_could_have_come_about(table, seat, rng):
    view = table.view(seat)
    state = GAME.imagine(view, rng)
    assert GAME.view(state, seat) == view
    if not table.position.over:
        lasting = {name: getattr(state, name) for name in ("gold", "finished_rounds", "last_battle", "ploys")}
        assert replace(played_from_the_deal(state), **lasting) == state


@pytest.mark.parametrize("players", [3, 4])
def test_imagined_state_could_have_come_about(players):
    rng = Random(1)
    for table in islice(random_game(players, seed=1), 0, None, 2):
        assert_could_have_come_about(table, rng.choice([*range(players), None]), rng)


@pytest.mark.parametrize("players", [3, 4])
def test_imagined_charmed_round_full_of_plagues_could_have_come_about(players):
    rng = Random(1)
    for _ in range(4):
        table = dealt(("",) * (players - 1) + ("green-king",), **CHARMED, **EVERY_VARIATION[players])
        while not table.state.finished_battles:
            moves = sorted(table.moves() - {"steal", "watch"})
            slow = [move for move in moves if move.startswith(("pass", "plague"))]
            table.play(rng.choice(slow if slow and rng.random() < 0.9 else moves))
            for seat in (*range(players), None):
                assert_could_have_come_about(table, seat, rng)
