"""How the Suit Game is played: sealed choices, the reveal and the end."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.protocol import Chance, Moves, Options, Outcome, Reason, Seats, Step, to_all, to_seats
from rules_engine.titles.suit_game.events import CardChosen, ChoiceSealed, TrickRevealed
from rules_engine.titles.suit_game.state import COURT_CARDS, LOW_CARDS, RANKS, State, Ties, Trick

REASONS = {
    "most_cards": Reason("Most cards after thirteen tricks wins."),
    "level": Reason("The leaders were level on cards after thirteen tricks."),
}
_SPELLINGS = {f"play {rank.lower()}": f"play {rank}" for rank in RANKS}


def spell(text: str) -> str:
    return _SPELLINGS.get(text, text)


def card_of(move: str) -> str:
    return move.removeprefix("play ")


def start(players: int, options: Options, chance: Chance) -> Step[State]:
    return Step(State(Ties(str(options["ties"])), (None,) * players))


def waiting_on(state: State) -> Seats:
    return () if state.over else tuple(seat for seat, card in enumerate(state.choices) if card is None)


def legal_moves(state: State, seat: int) -> Moves:
    return () if state.choices[seat] else tuple(f"play {rank}" for rank in state.unrevealed(seat))


def formality(state: State, seat: int) -> str | None:
    moves = legal_moves(state, seat)
    return moves[0] if len(moves) == 1 else None


def apply(state: State, seat: int, move: str, chance: Chance) -> Step[State]:
    card = card_of(move)
    choices = (*state.choices[:seat], card, *state.choices[seat + 1 :])
    events = (to_all(CardChosen(seat)), to_seats(ChoiceSealed(seat, card), seat))
    if None in choices:
        return Step(replace(state, choices=choices), events)
    trick = _reveal(state, tuple(filter(None, choices)))
    after = replace(state, choices=(None,) * len(choices), tricks=(*state.tricks, trick))
    return Step(after, (*events, to_all(TrickRevealed(trick))))


def knocked_out(cards: Sequence[str]) -> Seats:
    if not any(card in LOW_CARDS for card in cards):
        return ()
    return tuple(seat for seat, card in enumerate(cards) if card in COURT_CARDS)


def highest(cards: Sequence[str]) -> Seats:
    """The seats with the highest card that is not knocked out."""
    out = knocked_out(cards)
    best = max((card for seat, card in enumerate(cards) if seat not in out), key=RANKS.index)
    return tuple(seat for seat, card in enumerate(cards) if card == best)


def _reveal(state: State, cards: tuple[str, ...]) -> Trick:
    best = highest(cards)
    won = len(best) == 1
    stake = state.pot + len(cards)
    return Trick(
        number=len(state.tricks) + 1,
        cards=cards,
        knocked_out=knocked_out(cards),
        highest=best,
        winner=best[0] if won else None,
        cards_won=stake if won else 0,
        pot_after=stake if not won and state.ties is Ties.CARRY else 0,
    )


def scores(state: State) -> tuple[int, ...]:
    return tuple(
        sum(trick.cards_won for trick in state.tricks if trick.winner == seat)
        for seat in range(len(state.choices))
    )


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    won = scores(state)
    winners = tuple(seat for seat, cards in enumerate(won) if cards == max(won))
    return Outcome.of(winners, "level" if len(winners) > 1 else "most_cards", REASONS)
