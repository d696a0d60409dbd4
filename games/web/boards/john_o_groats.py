"""The board of John O' Groats: six stacks of cards, the die and the odds."""

from dataclasses import dataclass

from games.web.boards import BoardInput
from games.web.boards.pieces import Face, Offer, offer
from games.web.boards.players import Player
from rules_engine.sentences import Addressed, say
from rules_engine.titles.john_o_groats.rules import ROLL
from rules_engine.titles.john_o_groats.view import View, WinChance

# The rules count cards and ignore suits, so a stack simply loses its cards from the end of this list.
_SUITS = ("spades", "hearts", "stars", "clubs", "diamonds", "moons")


@dataclass(frozen=True)
class Stack:
    number: int
    cards: tuple[Face, ...]
    just_rolled: bool


@dataclass(frozen=True)
class Side:
    name: str
    taken: int
    chance: WinChance
    to_move: bool
    player: Player | None = None
    rolled_last: bool = False

    @property
    def percentage(self) -> str:
        return f"{self.chance.value:.2%}"


@dataclass(frozen=True)
class Board:
    stacks: tuple[Stack, ...]
    sides: tuple[Side, ...]
    last_roller: str
    # The numbers that have run out.
    losing: tuple[str, ...]
    roll: Offer | None
    # Odds mean nothing after the end, which a resignation can bring in any position.
    over: bool
    # Who rolled what, in words for the viewer.
    caption: str = ""
    # How many times the die has been rolled.
    rolls: int = 0


def present(scene: BoardInput) -> Board:
    view: View = scene.view
    last = view.last_roll
    stacks = tuple(
        Stack(
            number,
            cards=tuple(Face(str(number), suit) for suit in _SUITS[:left]),
            just_rolled=last is not None and last.number == number,
        )
        for number, left in enumerate(view.cards_left, 1)
    )
    return Board(
        stacks=stacks,
        sides=tuple(
            Side(
                name,
                view.scores[seat],
                view.win_chances[seat],
                seat in scene.waiting_on,
                scene.player(seat),
                last is not None and last.seat == seat,
            )
            for seat, name in enumerate(scene.names)
        ),
        last_roller=scene.names[last.seat] if last else "",
        losing=tuple(str(stack.number) for stack in stacks if not stack.cards),
        roll=offer(scene, ROLL),
        over=scene.over,
        caption=_caption(scene, view),
        rolls=sum(view.scores) + (last is not None and not last.removed),
    )


def _caption(scene: BoardInput, view: View) -> str:
    last = view.last_roll
    if last is None:
        return "No roll yet"
    if last.removed:
        you, other = "You rolled a {number}", "{name} rolled a {number}"
    else:
        you, other = (
            "You rolled a {number} and found none left",
            "{name} rolled a {number} and found none left",
        )
    return say(Addressed(scene.names, scene.me), last.seat, you, other, number=last.number)
