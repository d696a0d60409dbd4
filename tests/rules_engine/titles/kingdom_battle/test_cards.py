"""Kingdom Battle: what each card does, and the words for it."""

import pytest

from rules_engine.errors import IllegalMoveError
from rules_engine.titles.kingdom_battle import GAME
from rules_engine.titles.kingdom_battle.effects import resolve
from rules_engine.titles.kingdom_battle.state import Kingdom, Phase
from tests.rules_engine.titles.kingdom_battle.staging import FRESH, play, staged, step

OUT = Kingdom(hp=0)


@pytest.mark.parametrize(
    ("move", "before", "after"),
    [
        ("7H", Kingdom(hp=3), Kingdom(hp=10)),
        ("KH", Kingdom(hp=15), FRESH),
        ("7H", FRESH, FRESH),
        ("AH 0", Kingdom(hp=1), FRESH),
        ("7D", FRESH, Kingdom(kp=12)),
        ("JD", FRESH, Kingdom(kp=15)),
        ("AD", Kingdom(kp=12), Kingdom(kp=24)),
        ("AD", Kingdom(kp=0), Kingdom(kp=0)),
        ("10S", FRESH, Kingdom(block=10)),
        ("JS", FRESH, Kingdom(reflection=True)),
        ("KS", Kingdom(shield=True), Kingdom(shield=True, reflection=True)),
        ("AS", FRESH, Kingdom(shield=True)),
        ("AS", Kingdom(shield=True), Kingdom(shield=True)),
    ],
)
def test_a_card_helps_its_player(move, before, after):
    position = play(staged(move.split()[0], before, FRESH), f"play {move}")
    assert position.state.kingdoms == (after, FRESH)


def test_the_ace_of_hearts_restores_any_living_seat_and_clubs_attack_living_opponents():
    position = staged("AH 7C 7D", FRESH, OUT, Kingdom(hp=2))
    assert set(position.legal_moves(0)) == {"play AH 0", "play AH 2", "play 7C 2", "play 7D", "pass"}
    assert play(position, "Play ah  2").state.kingdoms[2] == FRESH


@pytest.mark.parametrize(
    ("card", "defender", "attacker_after", "defender_after"),
    [
        ("7C", FRESH, FRESH, Kingdom(hp=13)),
        ("QC", Kingdom(hp=4), FRESH, OUT),
        ("AC", Kingdom(kp=9), Kingdom(kp=10), Kingdom(hp=10, kp=4)),
        ("AC", Kingdom(kp=2), Kingdom(kp=7), Kingdom(hp=10, kp=0)),
        ("AC", Kingdom(shield=True, block=4), FRESH, Kingdom(block=4)),
        ("7C", Kingdom(shield=True, reflection=True), FRESH, Kingdom(reflection=True)),
        ("7C", Kingdom(block=9), FRESH, Kingdom(block=2)),
        ("7C", Kingdom(block=3), FRESH, Kingdom(hp=16)),
        ("AC", Kingdom(block=10), Kingdom(kp=10), Kingdom(kp=0)),
        ("7C", Kingdom(reflection=True), Kingdom(hp=17), Kingdom(hp=16, reflection=True)),
        ("AC", Kingdom(reflection=True), Kingdom(hp=15, kp=10), Kingdom(hp=15, kp=0, reflection=True)),
        ("KC", Kingdom(hp=1, reflection=True), Kingdom(hp=15), OUT),
    ],
)
def test_an_attack_meets_the_defences_in_order(card, defender, attacker_after, defender_after):
    position = play(staged(card, FRESH, FRESH, defender), f"play {card} 2")
    assert position.state.kingdoms == (attacker_after, FRESH, defender_after)


def test_the_attackers_shield_neither_stops_a_reflection_nor_is_used_up():
    (attacker, _), _ = resolve((Kingdom(shield=True), Kingdom(reflection=True)), 0, "8C", 1)
    assert attacker == Kingdom(hp=16, shield=True)


def test_block_and_reflection_end_as_their_seats_turn_starts_but_a_shield_stays():
    position = play(staged("3D", FRESH, Kingdom(block=5, shield=True), Kingdom(reflection=True)), "pass")
    assert position.state.kingdoms[1:] == (Kingdom(shield=True), Kingdom(reflection=True))
    assert play(position, "draw deck", "pass").state.kingdoms[2] == FRESH


@pytest.mark.parametrize(
    ("move", "player", "other", "promise", "report"),
    [
        ("7H", Kingdom(hp=17), FRESH, "7 of Hearts: gain 3 HP", "and gained 3 HP."),
        ("AH 0", FRESH, FRESH, "on yourself: no effect at 20 HP", "and gained no HP."),
        ("AH 1", FRESH, Kingdom(hp=5), "on seat 1: they gain 15 HP", "on east, who gained 15 HP."),
        ("AD", Kingdom(kp=30), FRESH, "double your KP to 60, and you win", "doubled 30 KP to 60."),
        ("AS", Kingdom(shield=True), FRESH, "as you have a shield", "nothing from a second shield."),
        ("AC 1", FRESH, Kingdom(shield=True), "only breaks their shield", "stopped it and was used up."),
        ("AC 1", FRESH, Kingdom(kp=2), "take 2 KP, 10 damage", "took 2 KP and dealt 10 damage."),
        ("7C 1", FRESH, Kingdom(block=3), "on seat 1: 4 damage, 3 blocked", "4 damage. A block absorbed 3."),
        ("7C 1", FRESH, Kingdom(hp=7), "7 damage (knocks them out)", "dealt 7 damage."),
        ("7C 1", Kingdom(hp=3), Kingdom(reflection=True), "to you (knocks you out)", "sent 3 back."),
    ],
)
def test_the_label_and_the_history_say_what_the_card_does(move, player, other, promise, report):
    position = staged(move.split()[0], player, other)
    assert GAME.wording.label(position.view(0), f"play {move}").endswith(promise)
    played = step(position, f"play {move}").events[0].event
    assert GAME.wording.narrate(played, ["north", "east"]).endswith(report)


@pytest.mark.parametrize(
    ("changes", "move", "reason"),
    [
        ({"phase": Phase.DRAW}, "play 7D", "starts with a draw"),
        ({"phase": Phase.DRAW, "discards": ""}, "draw discard", "no discard to take"),
        ({"phase": Phase.DRAW, "spent": ("2H",)}, "draw discard", "2 of Hearts: it was played"),
        ({}, "draw deck", "already drawn"),
        ({}, "discard 7D", "only after a pass"),
        ({}, "attack", "not a move here"),
        ({}, "play 1X", "is not a card"),
        ({}, "play qd", "do not hold the Queen of Diamonds"),
        ({}, "play 7D 2", 'the move is "play 7D"'),
        ({}, "play 7C", 'as in "play 7C 2"'),
        ({}, "play 7C 0", "cannot attack yourself"),
        ({}, "play 7C 1", "out of the game"),
        ({}, "play 7C ²", "There is no seat"),
        ({"phase": Phase.DISCARD}, "pass", "must discard one"),
        ({"phase": Phase.DISCARD}, "discard 8D", "do not hold the 8 of Diamonds"),
    ],
)
def test_a_refusal_says_why(changes, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        play(staged("7D 7C", FRESH, OUT, FRESH, **changes), move)
