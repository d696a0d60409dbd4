"""What Four Kingdoms says to players."""

import pytest

from rules_engine.titles.four_kingdoms import GAME
from tests.rules_engine.titles.four_kingdoms.staging import EVERY_VARIATION, NAMES, dealt, random_game

PLAGUE = "plague red-blacksmith red-friar red-knight red-queen"
BATTLE = ("crown red", "discard green-king")


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ((), "dance", '"dance" is not a move. You must crown red or pass.'),
        ((), "play red-king", "You cannot play now. You must crown red or pass."),
        ((), "crown blue", "In the first pass only red, the face-up card's kingdom, can be crowned."),
        ((), "crown pink", '"pink" is not a kingdom. You must crown red or pass.'),
        ((), "revolt", "Only the dealer may revolt, and only in the second pass."),
        ((), "plague red-king red-king red-queen red-friar", "Plague gives up exactly 4 different cards."),
        ((), "plague wizard", "You do not hold the Wizard."),
        ((), "steal", "Only the dealer's team can steal the deal."),
        (("pass",), "watch", "The dealer's team cannot watch for a theft."),
        (("pass", "steal"), "steal", "Your team is already stealing the next deal."),
        (("watch",), "watch", "Your team is already keeping watch this round."),
        ((PLAGUE,), PLAGUE, "You have already called Plague this round."),
        (("pass",) * 4, "crown red", "Red was turned down in the first pass."),
        (("pass",) * 7, "pass", "The dealer cannot pass a second time."),
        (("crown red",), "pass", "You cannot pass now. You must discard a card."),
        (("crown red",), "discard red-king", "You do not hold the Red King."),
        (BATTLE, "play", 'Name one card, as in "play red-blacksmith".'),
        (BATTLE, "play dragon", '"dragon" is not a card.'),
        ((*BATTLE, "play red-king", "play yellow-king", "play blue-king"), "play green-queen", "follow red."),
    ],
)
def test_refusal_names_the_cause(before, move, reason):
    assert reason in dealt(**EVERY_VARIATION[4]).play(*before).refusal(move)


@pytest.mark.parametrize(
    ("move", "variation"),
    [("crown red crusade", "Crusade"), (PLAGUE, "Plague"), ("revolt", "Revolt"), ("watch", "Thief")],
)
def test_variation_that_is_off_is_refused_by_name(move, variation):
    assert dealt().refusal(move) == f"This table is not playing with {variation}."


def test_plague_label_warns_once_the_deck_has_been_plagued():
    table = dealt(plague=True)
    fresh = GAME.wording.label(table.view(0), PLAGUE)
    assert fresh == "Plague: give up the Red Blacksmith, the Red Friar, the Red Knight and the Red Queen"
    warned = GAME.wording.label(table.play(PLAGUE, "pass").view(1), PLAGUE)
    assert warned == f"{fresh} (the deck has already been plagued)"


def test_position_is_described_from_the_seats_side():
    table = dealt().play(*BATTLE).cards("red-king yellow-king blue-king red-peasant red-queen")
    assert GAME.wording.describe(table.view(1), NAMES) == (
        "Round 1, dealt by West.",
        "Gold: 0 for North and South; 0 for East and West.",
        "North crowned red.",
        "Battles won: 1 by North and South; 0 by East and West.",
        "Last battle, won by North: "
        "Red King (North), Yellow King (East), Blue King (South), Red Peasant (West).",
        "This battle: Red Queen (North).",
        "Your hand: Yellow Blacksmith, Yellow Friar, Yellow Knight, Yellow Queen.",
    )


def test_round_is_narrated_with_who_earned_what():
    won = dealt().play(*BATTLE).finish_round().history()
    assert "In round 1, North and South won 5 battles. North and South earned 2 gold." in won
    lost = dealt(crusade=True).play("pass", "crown red crusade").finish_round().history()
    assert "In round 1, East won 0 battles on a crusade. North and South earned 2 gold." in lost


@pytest.mark.parametrize("players", [3, 4])
def test_whole_game_has_distinct_labels_and_whole_sentences(players):
    for table in random_game(players, seed=2):
        view = table.view(table.state.turn)
        moves = () if table.position.over else table.moves()
        assert len({GAME.wording.label(view, move) for move in moves}) == len(moves)
        said = [*GAME.wording.describe(view, NAMES)]
        said += (GAME.wording.narrate(told.event, NAMES) for told in table.last.events)
        assert all(line[0].isupper() and line.endswith(".") and "None" not in line for line in said)
