"""One round of a Four Kingdoms match: the ordinary board, and a reminder of what has been played.

Nobody remembers twelve hands, so the battles that have left the table stay in sight.
"""

from dataclasses import dataclass

from games.web.boards import BoardInput, four_kingdoms
from games.web.boards.four_kingdoms import Card
from rules_engine.sentences import Addressed, say, say_of_group
from rules_engine.titles.four_kingdoms import events, wording
from rules_engine.titles.four_kingdoms.state import side_of
from rules_engine.titles.four_kingdoms.view import View


@dataclass(frozen=True)
class Chip:
    card: Card
    player: str
    best: bool
    # Played since the viewer's own last card.
    new: bool


@dataclass(frozen=True)
class PastBattle:
    plays: list[Chip]
    # "ours" or "theirs", or "" for a spectator.
    kind: str
    words: str


@dataclass(frozen=True)
class Board:
    round: four_kingdoms.Board
    battles: list[PastBattle]
    # Until a battle is over, the crowning in a sentence.
    so_far: str


def present(scene: BoardInput) -> Board:
    view: View = scene.view
    names = Addressed(scene.names, scene.me)
    return Board(four_kingdoms.present(scene), _battles(view, names), _so_far(view, names))


def _battles(view: View, names: Addressed) -> list[PastBattle]:
    me, played = names.reader, view.played
    own = [place for place, play in enumerate(played) if play.seat == me]
    new = played[own[-1] + 1 :] if own else ()
    return [
        PastBattle(
            plays=[
                Chip(
                    four_kingdoms._card(play.card),
                    say(names, play.seat, "you", "{name}"),
                    best=play.seat == battle.winner,
                    new=play in new,
                )
                for play in battle.plays
            ],
            kind="" if me is None else "ours" if battle.winner in side_of(me, view.players) else "theirs",
            words=say(names, battle.winner, "You won.", "{name} won."),
        )
        for battle in view.finished_battles
    ]


def _so_far(view: View, names: Addressed) -> str:
    if view.crowner is not None and view.royals:
        return wording.narrate(events.Crowned(view.crowner, view.royals, view.crusade), names)
    if view.crowner is not None:
        return wording.narrate(events.Revolted(view.crowner, view.crusade), names)
    passes = [call.seat for call in view.calls if call.kind == "pass"]
    if again := passes[view.players :]:
        you, with_you = (
            "Everyone passed, and you passed again.",
            "Everyone passed, and you and {names} passed again.",
        )
        return say_of_group(names, again, you, with_you, "Everyone passed, and {names} passed again.")
    if len(passes) == view.players:
        return wording.narrate(events.FaceUpTurnedDown(view.face_up), names)
    if passes:
        return say_of_group(names, passes, "You passed.", "You and {names} passed.", "{names} passed.")
    return say(
        names, view.dealer, "You dealt. Nobody has spoken yet.", "{name} dealt. Nobody has spoken yet."
    )
