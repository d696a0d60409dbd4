"""Kingdom Battle: draw a card, play a card, and reach 50 Kingdom Points or outlive the rest."""

from functools import partial

from rules_engine.protocol import Game, Option, Wording
from rules_engine.titles.kingdom_battle import briefs, cards, events, narration, rules, state, view, wording
from rules_engine.titles.kingdom_battle.bots import beginner, explaining, search

GAME = Game(
    slug="kingdom-battle",
    title="Kingdom Battle",
    blurb=(
        "Hearts heal, diamonds build, clubs attack and spades defend. "
        "Reach 50 Kingdom Points, or be the last one standing."
    ),
    rules=1,
    seat_counts=(2, 3, 4),
    options=(
        Option(
            "spent_cards",
            "Spent cards",
            "A card that has been played cannot be taken back from the discards. Without this, a strong "
            "card can be played turn after turn and games are often very short. "
            "Recommended, above all for three or four players.",
            recommended=True,
        ),
    ),
    score_unit="KP",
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
        narrate=narration.narrate,
        describe=narration.describe,
        target=wording.target_of,
        brief=briefs.brief,
    ),
    forfeit=rules.forfeit,
    spell=cards.spell,
    formality=rules.formality,
    bots={
        "easy": beginner.easy,
        "normal": partial(search.choose, search.NORMAL),
        "hard": partial(search.choose, search.HARD),
    },
    appraise=search.appraise,
    explainer=explaining.EXPLAINER,
    fallen=rules.fallen_seats,
)
