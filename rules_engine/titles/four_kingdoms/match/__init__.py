"""Four Kingdoms with every round dealt at once. Rules: docs/players/rules/four-kingdoms-match.md.

Each round is an ordinary state that stands alone, so this package holds no rule of a round.
"""

from rules_engine.protocol import Foresight, Game, Match, Option, Wording
from rules_engine.titles import four_kingdoms
from rules_engine.titles.four_kingdoms.match import bots, events, rules, view, wording
from rules_engine.titles.four_kingdoms.match.rules import MatchState
from rules_engine.titles.four_kingdoms.match.view import MatchView

OPTIONS = (
    Option(
        "laps",
        "Laps",
        "How often each seat deals. Three laps are 12 rounds with four seats, and 9 with three.",
        ("3", "2", "1"),
    ),
    # There is no next deal for a Thief to steal.
    *(option for option in four_kingdoms.OPTIONS if option.name in ("crusade", "plague", "revolt")),
)

GAME: Game[MatchState, MatchView] = Game(
    slug="four-kingdoms-match",
    title="Four Kingdoms Match",
    blurb="Four Kingdoms with every round dealt at once, so that friends finish in days. "
    "Move in each round that awaits you; the most gold wins.",
    rules=1,
    seat_counts=four_kingdoms.GAME.seat_counts,
    options=OPTIONS,
    score_unit="gold",
    state_type=MatchState,
    view_type=MatchView,
    event_types=events.EVENT_TYPES,
    start=rules.start,
    waiting_on=rules.waiting_on,
    legal_moves=rules.legal_moves,
    apply=rules.apply,
    scores=rules.gold,
    outcome=rules.outcome,
    reasons=rules.REASONS,
    view=view.view,
    imagine=view.imagine,
    wording=Wording(
        label=wording.label,
        why_not=wording.why_not,
        narrate=wording.narrate,
        describe=wording.describe,
        brief=wording.brief,
    ),
    spell=rules.spell,
    sides=four_kingdoms.GAME.sides,
    formality=rules.formality,
    bots=bots.LEVELS,
    appraise=bots.appraise,
    explainer=bots.EXPLAINER,
    foresight=Foresight(offers=wording.offers),
    match=Match(
        round_game=four_kingdoms.GAME, turns=rules.turns, status=rules.status, views=lambda seen: seen.rounds
    ),
)
