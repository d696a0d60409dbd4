"""Where the cards are and who may see them. `kingpost conformance` holds the views and events to this."""

from rules_engine.conformance.cards import EVERYONE, Cards, Pile, hands

CARDS = Cards(
    piles=lambda state: [
        *hands((card,) for card in state.held),
        Pile("deck", state.deck),
        Pile("thrown", state.thrown, EVERYONE),
    ],
    secret_fields=("held", "deck"),
    shown=lambda state: state.held if state.turn is None else (),
)
