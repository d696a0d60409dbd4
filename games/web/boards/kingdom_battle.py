"""Kingdom Battle's board: the kingdoms, both piles, the hand, and what each card would do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.web.boards import BoardInput
from games.web.boards.pieces import Face, Offer, offer, picture
from games.web.boards.players import Player
from rules_engine.titles.kingdom_battle import cards
from rules_engine.titles.kingdom_battle.cards import DRAW_DECK, DRAW_DISCARD, PASS, Power
from rules_engine.titles.kingdom_battle.effects import resolve
from rules_engine.titles.kingdom_battle.state import FULL_HP, HAND_LIMIT, WINNING_KP, Kingdom, Phase
from rules_engine.titles.kingdom_battle.view import View

_CAPTIONS = {
    Power.HEAL: "+{} HP",
    Power.RESTORE: "Restore",
    Power.BUILD: "+{} KP",
    Power.DOUBLE: "Double",
    Power.ATTACK: "Hit {}",
    Power.RAID: "Raid",
    Power.BLOCK: "Block",
    Power.REFLECT: "Reflect",
    Power.SHIELD: "Shield",
}
_HINTS = {
    Phase.DRAW: "Draw a card, or take the top discard.",
    Phase.PLAY: "Choose a card to play, or pass.",
    Phase.DISCARD: f"You may keep {HAND_LIMIT} cards. Choose one to discard.",
}


@dataclass(frozen=True)
class Side:
    name: str
    # Clockwise from the viewer, who has place 0.
    place: int
    mine: bool
    to_move: bool
    kingdom: Kingdom
    hand_size: int
    # The cards that this seat was seen to take, or its whole hand once hands are open.
    shown: tuple[Face, ...]
    player: Player | None = None
    # The backs of a rival's cards, without those that it was seen to take.
    backs: Sequence[str] = ()
    # Whose turn it is. Unlike `to_move`, it is also set in a picture of the past.
    mover: bool = False

    @property
    def defended(self) -> bool:
        return self.kingdom.shield or self.kingdom.reflection or self.kingdom.block > 0


@dataclass(frozen=True)
class Play:
    offer: Offer
    # The place of the kingdom that it acts on, and what would change there.
    place: int
    forecast: tuple[str, ...]


@dataclass(frozen=True)
class HandCard:
    face: Face
    caption: str
    # More than one where there is a choice of target.
    plays: tuple[Play, ...]
    why: str


@dataclass(frozen=True)
class Pile:
    offer: Offer | None
    why: str
    # Its top two cards, the lower first, so that one shows while the other is on its way.
    cards: Sequence[str] = ()


@dataclass(frozen=True)
class Board:
    full_hp: int
    winning_kp: int
    sides: tuple[Side, ...]
    deck: Pile
    discard: Pile
    # From the top down.
    discards: tuple[Face, ...]
    top_is_spent: bool
    hand: tuple[HandCard, ...]
    passing: Offer | None
    hint: str


def present(scene: BoardInput) -> Board:
    view: View = scene.view
    sides = (_side(scene, seat) for seat in range(len(view.seats)))
    return Board(
        full_hp=FULL_HP,
        winning_kp=WINNING_KP,
        sides=tuple(sorted(sides, key=lambda side: side.place or len(view.seats))),
        deck=_pile(scene, DRAW_DECK, [None] * min(view.draw_pile_size, 1)),
        discard=_pile(scene, DRAW_DISCARD, map(Face.of, view.discards[-2:])),
        discards=tuple(map(Face.of, reversed(view.discards))),
        top_is_spent=bool(view.discards) and not view.can_take_discard,
        hand=tuple(_hand_card(scene, card) for card in view.hand),
        passing=offer(scene, PASS),
        hint=_HINTS[view.phase] if scene.labels else "",
    )


def _place(scene: BoardInput, seat: int) -> int:
    return (seat - (scene.me or 0)) % len(scene.names)


def _side(scene: BoardInput, seat: int) -> Side:
    shown = scene.view.seats[seat]
    if seat == scene.me:
        known = scene.view.lost_hand
    elif scene.open_views:
        known = scene.open_views[seat].hand + scene.open_views[seat].lost_hand
    else:
        known = shown.known_cards if shown.alive else ()
    return Side(
        name=scene.names[seat],
        place=_place(scene, seat),
        mine=seat == scene.me,
        to_move=seat in scene.waiting_on,
        kingdom=shown.kingdom,
        hand_size=shown.hand_size,
        shown=tuple(map(Face.of, known)),
        player=scene.player(seat),
        backs=[] if seat == scene.me else [picture(None)] * (shown.hand_size - len(shown.known_cards)),
        mover=seat == scene.view.mover,
    )


def _pile(scene: BoardInput, move: str, top: Iterable[Face | None]) -> Pile:
    refused = scene.labels and move not in scene.labels
    return Pile(offer(scene, move), scene.why_not(move) if refused else "", [picture(face) for face in top])


def _hand_card(scene: BoardInput, card: str) -> HandCard:
    plays = (_play(scene, move) for move in scene.labels if move.split()[1:2] == [card])
    drawing = scene.labels and scene.view.phase is Phase.DRAW
    return HandCard(
        face=Face.of(card),
        caption=_CAPTIONS[cards.power(card)].format(cards.value(card)),
        plays=tuple(sorted(plays, key=lambda play: play.place)),
        why="Your turn starts with a draw. Choose one of the piles." if drawing else "",
    )


def _play(scene: BoardInput, move: str) -> Play:
    view: View = scene.view
    card, target = cards.card_and_target(move, view.mover)
    forecast: tuple[str, ...] = ()
    if view.phase is Phase.PLAY:
        after, effect = resolve(view.kingdoms, view.mover, card, target)
        forecast = _changes(view.kingdoms[target], after[target])
        if effect.reflected:
            forecast += (f"You lose {effect.reflected} HP",)
    return Play(Offer(move, scene.labels[move]), _place(scene, target), forecast)


def _changes(before: Kingdom, after: Kingdom) -> tuple[str, ...]:
    numbers = [("HP", before.hp, after.hp), ("KP", before.kp, after.kp)]
    if after.alive:
        numbers.append(("Block", before.block, after.block))
    changes = [f"{what} {old} → {new}" for what, old, new in numbers if old != new]
    if after.shield != before.shield:
        changes.append("Shield up" if after.shield else "Shield breaks")
    if after.reflection and not before.reflection:
        changes.append("Reflection up")
    return tuple(changes) or ("No effect",)
