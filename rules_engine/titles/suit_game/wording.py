"""The Suit Game in words."""

from rules_engine.phrases import counted, listing, quoted
from rules_engine.protocol import Names
from rules_engine.sentences import say, say_of_group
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
            return say(names, seat, "You chose a card.", "{name} chose a card.")
        case ChoiceSealed(_, card):
            return f"Your sealed card was {_the(card)}."
        case TrickRevealed(trick):
            return _trick(trick, names)


def _trick(trick: Trick, names: Names) -> str:
    played = listing(
        say(names, seat, "you played {card}", "{name} played {card}", card=_the(card))
        for seat, card in enumerate(trick.cards)
    )
    sentences = [f"Trick {trick.number}: {played}."]
    if trick.knocked_out:
        low = listing(_the(card) for card in LOW_CARDS if card in trick.cards)
        out = listing(dict.fromkeys(_the(trick.cards[seat]) for seat in trick.knocked_out))
        sentences.append(f"{low[0].upper()}{low[1:]} knocked out {out}.")
    result = _tie(trick, names) if trick.winner is None else _win(trick, trick.winner, names)
    return " ".join((*sentences, result))


def _best(trick: Trick) -> str:
    card = _the(trick.cards[trick.highest[0]])
    return f"{card}, the highest card left" if trick.knocked_out else f"{card}, the highest card"


def _win(trick: Trick, winner: int, names: Names) -> str:
    if from_pot := trick.cards_won - len(trick.cards):
        you = "You won {count} cards ({from_pot} from the pot) with {best}."
        other = "{name} won {count} cards ({from_pot} from the pot) with {best}."
    else:
        you, other = "You won {count} cards with {best}.", "{name} won {count} cards with {best}."
    return say(names, winner, you, other, count=trick.cards_won, from_pot=from_pot, best=_best(trick))


def _tie(trick: Trick, names: Names) -> str:
    if not trick.pot_after:
        you = "You tied with {names} on {best}, so the cards went to nobody."
        others = "{names} tied with {best}, so the cards went to nobody."
    elif trick.number == len(RANKS):
        you = "You tied with {names} on {best}, so the pot of {pot} cards went to nobody."
        others = "{names} tied with {best}, so the pot of {pot} cards went to nobody."
    else:
        you = "You tied with {names} on {best}, so the pot grew to {pot} cards."
        others = "{names} tied with {best}, so the pot grew to {pot} cards."
    # Nobody ties alone, so the reader's two sentences are the same.
    return say_of_group(names, trick.highest, you, you, others, best=_best(trick), pot=trick.pot_after)


def describe(view: View, names: Names) -> tuple[str, ...]:
    if len(view.tricks) == len(RANKS):
        lines = ["All thirteen tricks have been played."]
    elif view.pot:
        lines = [f"Trick {view.trick_number} of {len(RANKS)}, with {view.pot} cards in the pot."]
    else:
        lines = [f"Trick {view.trick_number} of {len(RANKS)}."]
    for seat, shown in enumerate(view.seats):
        facts = [f"{counted(shown.score, 'card')} won"]
        if shown.remaining:
            facts.append(f"left: {' '.join(shown.remaining)}")
        if shown.has_chosen:
            facts.append(say(names, seat, "you have chosen", "has chosen"))
        you, other = "You ({suit}): {facts}.", "{name} ({suit}): {facts}."
        lines.append(say(names, seat, you, other, suit=shown.suit, facts="; ".join(facts)))
    if view.choice:
        lines.append(f"Your sealed card is {_the(view.choice)}.")
    return tuple(lines)
