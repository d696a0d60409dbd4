"""The coached round: a fixed deal, and what the coach says at each stage.

There is one path through it, so a stage's number is all that a page has to remember. Any other move gets an
explanation and another try. The real rules play every move.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from rules_engine import referee
from rules_engine.chance import RandomChance
from rules_engine.referee import Position, Transition
from rules_engine.titles.four_kingdoms import GAME, dealing
from rules_engine.titles.four_kingdoms.cards import DECK, in_order, without
from rules_engine.titles.four_kingdoms.state import GOLD_TO_WIN

LEARNER = 0
# The easy bots that a first real game will have, in the same seats.
NAMES = ("You", "Pip", "Moss", "Wren")
_HANDS = (
    "red-peasant red-queen yellow-queen blue-blacksmith blue-king",
    "red-friar yellow-peasant blue-peasant green-knight wizard",
    "red-blacksmith yellow-king blue-friar green-peasant green-blacksmith",
    "red-knight yellow-blacksmith yellow-friar blue-knight green-friar",
)
_FACE_UP = "blue-queen"


@dataclass(frozen=True, kw_only=True)
class Stage:
    heading: str
    words: str
    # What to do now, shown in the confirm bar.
    task: str = ""
    # The learner's move. With none, they only read and press Next.
    move: str = ""
    # The other seats' moves, from there to the next stage.
    replies: tuple[str, ...] = ()
    # Why not, for each other legal move.
    objections: Mapping[str, str] = field(default_factory=dict)


_KEEP_ROYAL = "Keep that one: it is a royal, and beats every other colour. Give up the Red Peasant."
_KEEP_QUEEN = "A Queen is a 5, and may win a battle. The Red Peasant is only a 1."
STAGES = (
    Stage(
        heading="One round decides it",
        words="You and Moss, opposite, are a team. A round is five battles: everyone plays one card, and the "
        "strongest wins. Each team has 9 gold, and 10 wins the game.",
        task="Your cards are at the bottom.",
        replies=("pass", "pass", "pass"),
    ),
    Stage(
        heading="Crowning is a bet",
        words="The face-up card is blue, so you may crown blue. Blue cards then become royals, which beat "
        "the other colours. In return, your team must win 3 of the 5 battles.",
        task="Tap Crown blue, then tap it again.",
        move="crown blue",
        objections={
            "pass": "Passing is wise with few blue cards. But you hold two, with the King, and as dealer you "
            "get the face-up Queen too. Crown blue."
        },
    ),
    Stage(
        heading="Blue is royal",
        words="Your blue cards now wear crowns. As dealer you took the face-up card, so you must give one "
        "up. A card's number is its strength, from 1 to 6.",
        task="Tap your weakest card twice.",
        move="discard red-peasant",
        replies=("play red-friar", "play red-blacksmith", "play red-knight"),
        objections={
            "discard red-queen": _KEEP_QUEEN,
            "discard yellow-queen": _KEEP_QUEEN,
            "discard blue-blacksmith": _KEEP_ROYAL,
            "discard blue-queen": _KEEP_ROYAL,
            "discard blue-king": _KEEP_ROYAL,
        },
    ),
    Stage(
        heading="Follow the colour",
        words="Pip led, which means played first, and chose red. So everyone who has a red card must play "
        "one. The best so far is Wren's 4.",
        task="Play your red card.",
        move="play red-queen",
    ),
    Stage(
        heading="One battle won",
        words="Your 5 was the highest red. The winner leads the next battle, with any card. One card in your "
        "hand can never be beaten.",
        task="Lead your highest royal.",
        move="play blue-king",
        replies=("play blue-peasant", "play blue-friar", "play blue-knight"),
        objections={
            "play yellow-queen": "Yellow is not royal, so the Yellow King or any royal would beat that. Look "
            "for the highest card with a crown.",
            "play blue-blacksmith": "That is a royal, but only a 2. Someone would follow with a higher blue.",
            "play blue-queen": "Nearly: that is a 5. You have a royal that is higher still.",
        },
    ),
    Stage(
        heading="Two battles won",
        words="Nothing beats the royal King. It also made the others follow blue, which used up their "
        "royals. You need one more battle.",
        task="Lead your Blue Queen.",
        move="play blue-queen",
        replies=("play wizard", "play green-peasant", "play yellow-blacksmith"),
        objections={
            "play yellow-queen": "The Yellow King could beat that. Try your best royal, the Blue Queen.",
            "play blue-blacksmith": "Save your little royal: it will have its moment. Lead the Blue Queen.",
        },
    ),
    Stage(
        heading="The Wizard!",
        words="Pip had no blue left, and so could play any card. The Wizard has no colour, and beats "
        "everything but the royal King. You still need one more battle.",
        task="Pip won, and leads next.",
        replies=("play green-knight", "play green-blacksmith", "play green-friar"),
    ),
    Stage(
        heading="Your decision",
        words="Pip led green, and that 4 is winning. You have no green, so you may play either card. Only "
        "one of them takes this battle.",
        task="Play the card that wins.",
        move="play blue-blacksmith",
        objections={
            "play yellow-queen": "A 5 is higher, but yellow was not led and is not royal, so it cannot win. "
            "Which colour beats all the others?"
        },
    ),
    Stage(
        heading="Three battles: bet won",
        words="Even a small royal beats any other colour. That is why you crown a kingdom that you hold a "
        "lot of.",
        task="Play your last card.",
        move="play yellow-queen",
        replies=("play yellow-peasant", "play yellow-king", "play yellow-friar"),
    ),
    Stage(
        heading="You won the round, and the game",
        words="Moss's King took the last battle, and a partner's battles count as yours. You crowned blue "
        "and won 4 of 5, which pays 1 gold. All five would have paid 2. Fewer than three would have given "
        "your rivals 2.",
    ),
)


def _dealt() -> Position:
    hands = tuple(in_order(hand.split()) for hand in _HANDS)
    state = replace(
        dealing.undealt(len(hands), {}, GOLD_TO_WIN),
        gold=(GOLD_TO_WIN - 1,) * len(hands),
        dealer=LEARNER,
        turn=LEARNER + 1,
        hands=hands,
        face_up=_FACE_UP,
        deck=without(DECK, _FACE_UP, *(card for hand in hands for card in hand)),
    )
    return Position(GAME, len(hands), state)


@cache
def leading_to(number: int) -> tuple[Transition, ...]:
    """Each move's result from the stage before this one. The last has this stage's position."""
    if number == 0:
        return (Transition(_dealt()),)
    before, position, made = STAGES[number - 1], leading_to(number - 1)[-1].position, []
    for move in filter(None, (before.move, *before.replies)):
        # The game ends with this round, so nothing is ever shuffled.
        made.append(referee.play(position, position.waiting_on[0], move, RandomChance(Random(0))))
        position = made[-1].position
    return tuple(made)
