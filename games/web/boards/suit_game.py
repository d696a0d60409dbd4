"""The Suit Game's board: each seat's cards, the sealed choices, the last reveal and the hand."""

from dataclasses import dataclass

from games.web.boards import BoardInput
from games.web.boards.pieces import Face, Offer, offer, picture, rank_name
from games.web.boards.players import Player
from rules_engine.phrases import listing
from rules_engine.sentences import Addressed, say
from rules_engine.titles.suit_game.state import LOW_CARDS, RANKS, Trick
from rules_engine.titles.suit_game.view import View


@dataclass(frozen=True)
class Side:
    name: str
    suit: str
    mine: bool
    score: int
    has_chosen: bool
    # Its sealed card, where the viewer may see it.
    sealed: Face | None
    remaining: tuple[str, ...]
    player: Player | None = None

    @property
    def choice(self) -> str:
        return picture(self.sealed)

    @property
    def choice_in_words(self) -> str:
        if self.sealed:
            you, other = "You have chosen the {card}.", "{name} has chosen the {card}."
        elif self.has_chosen:
            you, other = "You have chosen.", "{name} has chosen."
        else:
            you, other = "You have not chosen.", "{name} has not chosen."
        return (you if self.mine else other).format(name=self.name, card=self.sealed and self.sealed.name)


@dataclass(frozen=True)
class Played:
    name: str
    face: Face
    # "won", "tied", "out", or empty for a card that was merely lower.
    fate: str


@dataclass(frozen=True)
class Reveal:
    number: int
    cards: tuple[Played, ...]
    verdict: str
    winner: int | None = None


@dataclass(frozen=True)
class HandCard:
    face: Face
    held: bool
    offer: Offer | None
    why: str


@dataclass(frozen=True)
class Board:
    ranks: tuple[str, ...]
    sides: tuple[Side, ...]
    reveal: Reveal | None
    in_play: bool
    # All thirteen ranks, so that a card keeps its place from trick to trick.
    hand: tuple[HandCard, ...]


def present(scene: BoardInput) -> Board:
    view: View = scene.view
    in_play = not scene.over
    return Board(
        ranks=RANKS,
        sides=tuple(_side(scene, seat) for seat in range(len(view.seats))),
        reveal=_reveal(scene, view.tricks[-1]) if view.tricks else None,
        in_play=in_play,
        hand=_hand(scene, scene.me) if in_play and scene.me is not None else (),
    )


def _side(scene: BoardInput, seat: int) -> Side:
    known: View = scene.open_views[seat] if scene.open_views else scene.view
    shown = known.seats[seat]
    return Side(
        name=scene.names[seat],
        suit=shown.suit,
        mine=seat == scene.me,
        score=shown.score,
        has_chosen=shown.has_chosen,
        sealed=Face(known.choice, shown.suit) if known.choice and known.seat == seat else None,
        remaining=shown.remaining,
        player=scene.player(seat),
    )


def _reveal(scene: BoardInput, trick: Trick) -> Reveal:
    fates = dict.fromkeys(trick.knocked_out, "out")
    fates |= dict.fromkeys(trick.highest, "tied" if trick.winner is None else "won")
    cards = tuple(
        Played(scene.names[seat], Face(rank, scene.view.seats[seat].suit), fates.get(seat, ""))
        for seat, rank in enumerate(trick.cards)
    )
    return Reveal(trick.number, cards, _verdict(scene, trick), trick.winner)


def _verdict(scene: BoardInput, trick: Trick) -> str:
    """Shorter than the history's sentence, since the cards lie beside it."""
    best = rank_name(trick.cards[trick.highest[0]])
    if trick.winner is None:
        result = f"A tie on the {best}: nobody won the trick."
    else:
        if trick.knocked_out:
            you = "The {best} was the highest left: you took {count}."
            other = "The {best} was the highest left: {name} took {count}."
        else:
            you = "The {best} was the highest: you took {count}."
            other = "The {best} was the highest: {name} took {count}."
        names = Addressed(scene.names, scene.me)
        result = say(names, trick.winner, you, other, best=best, count=trick.cards_won)
    if not trick.knocked_out:
        return result
    low = listing(rank_name(rank) for rank in LOW_CARDS if rank in trick.cards)
    out = listing(dict.fromkeys(rank_name(trick.cards[seat]) for seat in trick.knocked_out))
    return f"The {low} knocked out the {out}. {result}"


def _hand(scene: BoardInput, me: int) -> tuple[HandCard, ...]:
    view: View = scene.view
    mine = view.seats[me]

    def card(rank: str) -> HandCard:
        move, held = f"play {rank}", rank in mine.remaining
        why = scene.why_not(move) if view.choice or not held else ""
        return HandCard(Face(rank, mine.suit), held, offer(scene, move), why)

    return tuple(map(card, RANKS))
