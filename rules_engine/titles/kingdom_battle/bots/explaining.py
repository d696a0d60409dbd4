"""Why a move is good: how often the search's rollouts leave its player in front."""

from random import Random

from rules_engine.bots.comparing import DEALS, clearly_ahead
from rules_engine.protocol import Evidence, Explainer, Moves
from rules_engine.titles.kingdom_battle.bots import rollouts, search
from rules_engine.titles.kingdom_battle.bots.fast_state import FastState
from rules_engine.titles.kingdom_battle.view import View, imagine

SENTENCES = {
    "in_front": "“{move}” won or left you in front in {mine} of {deals} deals that the bot played on, "
    "and “{other}” in {theirs}.",
    "close": "It is close. “{move}” won or left you in front in {mine} of {deals} deals that the bot "
    "played on, and “{other}” in {theirs}.",
}
# Enough to pick a worthy move to compare with.
_SCOUTING_DEALS = 12


def measure(view: View, move: str, others: Moves, rng: Random) -> Evidence | None:
    def results(tried: str, worlds: list[FastState]) -> list[int]:
        return [_ends_in_front(world.copy(), tried, view.mover) for world in worlds]

    scouted, worlds = ([FastState(imagine(view, rng)) for _ in range(n)] for n in (_SCOUTING_DEALS, DEALS))
    other = max(others, key=lambda tried: sum(results(tried, scouted)))
    mine, theirs = results(move, worlds), results(other, worlds)
    if clearly_ahead(theirs, mine):
        return None
    numbers: dict[str, float] = {"deals": DEALS, "mine": sum(mine), "theirs": sum(theirs)}
    return Evidence("in_front" if clearly_ahead(mine, theirs) else "close", other, numbers)


def _ends_in_front(state: FastState, move: str, seat: int) -> int:
    search.roll_out(state, (move,))
    chances = [rollouts.prospects(state, each) for each in range(len(state.hp))]
    return int(chances[seat] == max(chances))


EXPLAINER = Explainer(measure=measure, sentences=SENTENCES, toss_ups=frozenset({"close"}))
