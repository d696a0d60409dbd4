"""The Suit Game: thirteen tricks of sealed choices, with a whole suit each."""

from functools import partial

from rules_engine.protocol import Game, Option, Wording
from rules_engine.titles.suit_game import briefs, events, foresight, rules, state, view, wording
from rules_engine.titles.suit_game.bots import beginner, explaining, mixing

GAME = Game(
    slug="suit-game",
    title="4 Kingdoms Suit Game",
    blurb=(
        "Everyone holds a whole suit and picks a card in secret. The highest takes the trick, "
        "but an Ace, 2 or 3 knocks out every Jack, Queen and King."
    ),
    rules=1,
    seat_counts=(2, 3, 4),
    options=(
        Option(
            "ties",
            "Tied tricks",
            "With carry, the cards of a tied trick go to the winner of the next trick won. "
            "With discard, nobody gets them.",
            values=tuple(ties.value for ties in state.Ties),
        ),
    ),
    score_unit="cards",
    state_type=state.State,
    view_type=view.View,
    event_types=events.TYPES,
    start=rules.start,
    waiting_on=rules.waiting_on,
    legal_moves=rules.legal_moves,
    apply=rules.apply,
    scores=rules.scores,
    outcome=rules.outcome,
    reasons=rules.REASONS,
    view=view.view,
    imagine=view.imagine,
    wording=Wording(
        label=wording.label,
        why_not=wording.why_not,
        narrate=wording.narrate,
        describe=wording.describe,
        brief=briefs.brief,
    ),
    spell=rules.spell,
    formality=rules.formality,
    bots={
        "easy": beginner.easy,
        "normal": partial(mixing.choose, mixing.NORMAL),
        "hard": partial(mixing.choose, mixing.HARD),
    },
    appraise=mixing.appraise,
    explainer=explaining.EXPLAINER,
    foresight=foresight.FORESIGHT,
)
