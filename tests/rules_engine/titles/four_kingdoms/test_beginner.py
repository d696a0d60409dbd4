"""The easy bot of Four Kingdoms."""

from random import Random

import pytest

from rules_engine import bots
from rules_engine.titles.four_kingdoms import GAME
from tests.rules_engine.titles.four_kingdoms.staging import EVERY_VARIATION, Stacked, Table, dealt

JUNK = "yellow-peasant yellow-friar blue-peasant blue-friar green-king"


def choice(table, level="easy", rng=None, leaving_out=()):
    seat = table.state.turn
    moves = [move for move in table.position.legal_moves(seat) if move not in leaving_out]
    return bots.choose(GAME, level, table.view(seat), moves, rng or Random(0))


def test_crowns_a_strong_hand_alone_if_it_may_and_passes_a_weak_one():
    assert choice(dealt()) == "crown red"
    assert choice(dealt(("red-king red-queen wizard red-knight blue-king", "", "", ""), crusade=True)) == (
        "crown red crusade"
    )
    assert choice(dealt((JUNK, "", "", ""))) == "pass"


def test_plagues_away_its_worst_cards():
    move = choice(dealt((JUNK, "", "", ""), plague=True))
    assert move == "plague yellow-peasant yellow-friar blue-peasant blue-friar"


def test_revolts_with_a_king_of_every_kingdom():
    table = dealt(("", "", "", "red-king yellow-king blue-king green-king"), revolt=True)
    assert choice(table.passes(7)) == "revolt"


def test_wins_cheaply_but_does_not_beat_its_partner():
    table = dealt().passes(4).play("crown yellow").cards("red-king")
    assert choice(table) == "play yellow-blacksmith"
    table = dealt(
        ("green-king", "green-peasant", "red-king red-queen red-friar blue-king yellow-peasant", "")
    )
    assert choice(table.play("crown red", "discard red-peasant").cards("green-king green-peasant")) == (
        "play yellow-peasant"
    )


def test_sometimes_steals_and_watches_but_only_when_offered():
    table = dealt(thief=True).play("crown red", "discard red-peasant")
    for ploy, card in (("watch", "red-king"), ("steal", "yellow-king")):
        assert 0 < [choice(table, rng=Random(seed)) for seed in range(20)].count(ploy) < 20
        assert ploy not in [choice(table, rng=Random(seed), leaving_out=GAME.asides) for seed in range(20)]
        table.cards(card)


@pytest.mark.parametrize("players", [3, 4])
def test_easy_beats_random(players):
    rng, wins = Random(1), 0
    for seed in range(12):
        table = Table(Stacked(seed=seed), players, **EVERY_VARIATION[players])
        while not table.position.over:
            table.play(choice(table, "easy" if table.state.turn in GAME.sides(players)[0] else "random", rng))
        wins += 0 in table.position.winners
    assert wins >= 11
