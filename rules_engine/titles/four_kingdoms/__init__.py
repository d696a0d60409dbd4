"""Four Kingdoms, a trick-taking game by Linden Aho. Rules: docs/players/rules/four-kingdoms.md."""

from rules_engine.protocol import Game, Option, Wording
from rules_engine.titles.four_kingdoms import (
    bots,
    briefs,
    dealing,
    events,
    foresight,
    imagine,
    moves,
    refusals,
    scoring,
    thief,
    view,
    wording,
)
from rules_engine.titles.four_kingdoms.bots import explaining
from rules_engine.titles.four_kingdoms.state import State, sides
from rules_engine.titles.four_kingdoms.view import View

OPTIONS = (
    Option(
        "crusade",
        "Crusade",
        "Crown and fight alone while your partner sits out. Winning all five battles earns 4 gold.",
        seat_counts=(4,),
    ),
    Option(
        "plague",
        "Plague",
        "Once a round, before you speak, you may trade poor cards for the whole face-down deck, unseen.",
    ),
    Option(
        "thief",
        "Thief",
        "Each team may secretly try to steal the next deal twice a game, and watch for a theft twice.",
        seat_counts=(4,),
    ),
    Option("revolt", "Revolt", "A dealer who is forced to crown may call a round with no royals instead."),
    Option(
        "gold",
        "Gold to win",
        "The printed game is to 10 gold. One to 5 takes half as long.",
        ("10", "5"),
        added_later=True,
    ),
)

GAME: Game[State, View] = Game(
    slug="four-kingdoms",
    title="Four Kingdoms",
    blurb="Crown a kingdom, win its battles and race to 10 gold. "
    "A trick-taking game by Linden Aho, for two pairs of partners or three rivals.",
    rules=1,
    seat_counts=(3, 4),
    options=OPTIONS,
    score_unit="gold",
    state_type=State,
    view_type=View,
    event_types=events.EVENT_TYPES,
    start=dealing.start,
    waiting_on=moves.waiting_on,
    legal_moves=moves.legal_moves,
    apply=moves.apply,
    scores=lambda state: state.gold,
    outcome=scoring.outcome,
    reasons=scoring.REASONS,
    view=view.view,
    imagine=imagine.imagine,
    wording=Wording(
        label=wording.label,
        why_not=refusals.why_not,
        narrate=wording.narrate,
        describe=wording.describe,
        brief=briefs.brief,
    ),
    spell=moves.spell,
    sides=sides,
    asides=thief.ASIDES,
    formality=moves.formality,
    bots={"easy": bots.easy, "normal": bots.normal, "hard": bots.hard},
    appraise=bots.appraise,
    explainer=explaining.EXPLAINER,
    foresight=foresight.FORESIGHT,
)
