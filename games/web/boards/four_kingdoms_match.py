"""One round of a Four Kingdoms match: the ordinary board, and a reminder of what has been played.

Nobody remembers twelve hands, so the battles that have left the table stay in sight.
"""

from dataclasses import dataclass

from games.web.boards import BoardInput, four_kingdoms
from games.web.boards.four_kingdoms import Card
from rules_engine.sentences import Addressed, say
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


def present(scene: BoardInput) -> Board:
    view: View = scene.view
    names = Addressed(scene.names, scene.me)
    return Board(four_kingdoms.present(scene), _battles(view, names))


def _battles(view: View, names: Addressed) -> list[PastBattle]:
    me, played = names.reader, view.played
    own = [place for place, play in enumerate(played) if play.seat == me]
    new = played[own[-1] + 1 :] if own else ()
    return [
        PastBattle(
            plays=[
                Chip(
                    four_kingdoms.card_face(play.card),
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
