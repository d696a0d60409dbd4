"""John O' Groats: roll, remove a card of that number, and lose when there is none."""

from rules_engine.protocol import Game, Wording
from rules_engine.titles.john_o_groats import bots, briefs, foresight, rules, view, wording

GAME = Game(
    slug="john-o-groats",
    title="John O' Groats",
    blurb="Pure luck for two. Roll the die and take a card of that number; if none is left, you lose.",
    rules=1,
    seat_counts=(2,),
    score_unit="cards",
    state_type=rules.State,
    view_type=view.View,
    event_types=(rules.Rolled,),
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
    bots=dict.fromkeys(("easy", "normal", "hard"), bots.roll),
    foresight=foresight.FORESIGHT,
    skill=False,
    secrets=False,
)
