"""A row of the home page, which says more than a row of any other list of tables."""

from dataclasses import dataclass

from games.models import Table
from games.perspective import Perspective
from games.web import miniatures
from games.web.common.table_lists import Row
from rules_engine.phrases import listing


@dataclass(frozen=True)
class HomeRow(Row):
    miniature: str = ""
    # What the viewer must decide, if it is their turn.
    task: str = ""
    unread: int = 0

    @property
    def company(self) -> str:
        table, mine = self.table, self.seat and self.seat.number
        side = next((side for side in table.game.sides(table.players) if mine in side), ())
        # Until the start, seats may yet be shuffled.
        if len(side) < 2 or not table.started_at:
            return super().company
        partners = listing(table.names[seat] for seat in side if seat != mine)
        rivals = listing(name for seat, name in enumerate(table.names) if seat not in side)
        return f"with your partner {partners}, against {rivals}"


def row(table: Table, user_id: int, unread: int) -> HomeRow:
    seen = Perspective(table, user_id)
    view = seen.view_at_hand if seen.seat and table.status == Table.Status.PLAYING else None
    brief = table.game.wording.brief(view) if view and seen.my_turn else None
    picture = miniatures.drawn(table.slug, view)
    return HomeRow(seen.redacted_table, seen.redacted_seat, picture, brief.task if brief else "", unread)
