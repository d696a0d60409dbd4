"""Jocasta: roll, move one numbered piece in a straight line, and capture 40 points."""

from functools import partial

from rules_engine.protocol import Game, Option, Wording
from rules_engine.titles.jocasta import board, briefs, rules, state, view, wording
from rules_engine.titles.jocasta.bots import beginner, explaining, search

GAME = Game(
    slug="jocasta",
    title="Jocasta",
    blurb=(
        "A capture game for two. A piece travels its number times the die in a straight line, "
        "and the first to capture 40 points wins."
    ),
    rules=1,
    seat_counts=(2,),
    options=(
        Option(
            "movement",
            "Movement",
            "With exact, a piece travels its full reach and jumps over other pieces. "
            "With up-to, it may stop short but cannot jump, and you must capture if you can.",
            values=tuple(movement.value for movement in board.Movement),
        ),
    ),
    score_unit="points",
    state_type=state.State,
    view_type=view.View,
    event_types=state.EVENT_TYPES,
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
    formality=rules.formality,
    bots={
        "easy": beginner.easy,
        "normal": partial(search.choose, search.NORMAL),
        "hard": partial(search.choose, search.HARD),
    },
    appraise=search.appraise,
    explainer=explaining.EXPLAINER,
    secrets=False,
)
