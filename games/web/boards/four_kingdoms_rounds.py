"""The end of a Four Kingdoms round: its summary, and the table as it lay before the next deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.web.boards import BoardInput, Interlude
from rules_engine.sentences import Addressed, say, say_of_group
from rules_engine.titles.four_kingdoms.state import HAND_SIZE, Phase, RoundResult, side_of
from rules_engine.titles.four_kingdoms.view import View

# By whether there were royals, and whether it was a crusade.
_CALLS = {
    (True, False): ("You crowned {royals}.", "{name} crowned {royals}."),
    (True, True): ("You crowned {royals} on a crusade.", "{name} crowned {royals} on a crusade."),
    (False, False): ("You led a revolt.", "{name} led a revolt."),
    (False, True): ("You led a revolt on a crusade.", "{name} led a revolt on a crusade."),
}


@dataclass(frozen=True)
class Summary:
    number: int
    headline: str
    # Who crowned what, and how it went.
    story: str
    gold: int
    mine: bool
    portraits: list[str]


def is_closed(view: View) -> bool:
    """Whether the round's last battle has been fought, and nothing has been dealt since."""
    return sum(view.battles_won) == HAND_SIZE[view.players]


def interlude(view: View, events: Sequence[str]) -> Interlude | None:
    """One move ends a round and deals the next, so no position of the game shows the round's last card."""
    result = view.last_round
    if result is None or "round_scored" not in events or is_closed(view):
        return None
    ended = replace(
        view,
        round_number=result.number,
        phase=Phase.BATTLE,
        turn=None,
        dealer=result.dealer,
        hand=(),
        hand_sizes=(0,) * view.players,
        crowner=result.crowner,
        royals=result.royals,
        crusade=result.crusade,
        revolt=result.royals is None,
        battles_won=result.battles_won,
        ploys=None,
    )
    return Interlude(ended, events.index("round_scored") + 1)


def summary(scene: BoardInput) -> Summary | None:
    """How the last round ended. For those who were away, it stays until they play a card in the next."""
    view: View = scene.view
    result = view.last_round
    moved_on = any(scene.me in (play.seat, None) for play in view.played)
    if result is None or (not is_closed(view) and (moved_on or scene.over)):
        return None
    names = Addressed(scene.names, scene.me)
    earners = [seat for seat, gold in enumerate(result.gold_won) if gold]
    headlines = ("You won round {number}", "You and {names} won round {number}", "{names} won round {number}")
    call = say(
        names, result.crowner, *_CALLS[result.royals is not None, result.crusade], royals=result.royals
    )
    return Summary(
        number=result.number,
        headline=say_of_group(names, earners, *headlines, number=result.number),
        story=f"{call} {_outcome(names, result)}",
        gold=max(result.gold_won),
        mine=scene.me in earners,
        portraits=[scene.player(seat).portrait for seat in earners],
    )


def _outcome(names: Addressed, result: RoundResult) -> str:
    won = result.battles_won
    if len(won) == 3:
        most = max(won)
        if won.count(most) > 1:
            return "The most battles were tied, so the other two gain."
        return say(
            names, won.index(most), "You won {n} of 7 battles.", "{name} won {n} of 7 battles.", n=most
        )
    side = side_of(result.crowner, 4)
    battles = sum(won[seat] for seat in side)
    if battles == HAND_SIZE[4]:
        ours, theirs = "Your side won all 5 battles.", "Their side won all 5 battles."
    elif result.gold_won[result.crowner]:
        ours, theirs = "Your side won {n} of 5 battles.", "Their side won {n} of 5 battles."
    else:
        ours, theirs = "Your side needed 3 battles, and won {n}.", "Their side needed 3 battles, and won {n}."
    return (ours if names.reader in side else theirs).format(n=battles)
