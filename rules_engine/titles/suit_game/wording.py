"""The Suit Game in words."""

from rules_engine.phrases import counted, listing, quoted
from rules_engine.protocol import Names
from rules_engine.titles.suit_game.events import CardChosen, ChoiceSealed, Event, TrickRevealed
from rules_engine.titles.suit_game.rules import card_of
from rules_engine.titles.suit_game.state import LOW_CARDS, RANKS, Trick
from rules_engine.titles.suit_game.view import View

_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


def _the(card: str) -> str:
    return f"the {_RANK_NAMES.get(card, card)}"


def label(view: View, move: str) -> str:
    return f"Play {_the(card_of(move))}"


def why_not(view: View, move: str) -> str:
    if view.choice:
        return f"You have chosen {_the(view.choice)}, and a choice is final."
    if move.startswith("play ") and card_of(move) in RANKS:
        return f"You have already played {_the(card_of(move))}."
    return f'{quoted(move)} is not a move here. Give one rank (A, 2 to 10, J, Q or K), as in "play 7".'


def narrate(event: Event, names: Names) -> str:
    match event:
        case CardChosen(seat):
            return f"{names[seat]} chose a card."
        case ChoiceSealed(_, card):
            return f"Your sealed card was {_the(card)}."
        case TrickRevealed(trick):
            return _trick(trick, names)


def _trick(trick: Trick, names: Names) -> str:
    played = listing(f"{names[seat]} played {_the(card)}" for seat, card in enumerate(trick.cards))
    sentences = [f"Trick {trick.number}: {played}."]
    if trick.knocked_out:
        low = listing(_the(card) for card in LOW_CARDS if card in trick.cards)
        out = listing(dict.fromkeys(_the(trick.cards[seat]) for seat in trick.knocked_out))
        sentences.append(f"T{low[1:]} knocked out {out}.")
    return " ".join((*sentences, _result(trick, names)))


def _result(trick: Trick, names: Names) -> str:
    best = f"{_the(trick.cards[trick.highest[0]])}, the highest card{' left' if trick.knocked_out else ''}"
    if trick.winner is not None:
        from_pot = trick.cards_won - len(trick.cards)
        pot = f" ({from_pot} from the pot)" if from_pot else ""
        return f"{names[trick.winner]} won {trick.cards_won} cards{pot} with {best}."
    tied = f"{listing(names[seat] for seat in trick.highest)} tied with {best}"
    if not trick.pot_after:
        return f"{tied}, so the cards went to nobody."
    if trick.number == len(RANKS):
        return f"{tied}, so the pot of {trick.pot_after} cards went to nobody."
    return f"{tied}, so the pot grew to {trick.pot_after} cards."


def describe(view: View, names: Names) -> tuple[str, ...]:
    if len(view.tricks) == len(RANKS):
        lines = ["All thirteen tricks have been played."]
    else:
        pot = f", with {view.pot} cards in the pot" if view.pot else ""
        lines = [f"Trick {view.trick_number} of {len(RANKS)}{pot}."]
    for seat, shown in enumerate(view.seats):
        left = f"; left: {' '.join(shown.remaining)}" if shown.remaining else ""
        chosen = "; has chosen" if shown.has_chosen else ""
        lines.append(f"{names[seat]} ({shown.suit}): {counted(shown.score, 'card')} won{left}{chosen}.")
    if view.choice:
        lines.append(f"Your sealed card is {_the(view.choice)}.")
    return tuple(lines)
