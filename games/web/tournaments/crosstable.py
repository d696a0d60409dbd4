"""Every result in one grid, with the entrants in the order of the standings."""

from dataclasses import dataclass

from games.domain.tournaments.meetings import Result
from games.models.tournaments import Fixture, Tournament
from games.store.tournament_overview import Overview, Row


@dataclass(frozen=True)
class Cell:
    points: str
    table_id: str | None
    # Where the columns are rounds: the opponent's line in the grid.
    against: str


@dataclass(frozen=True)
class Grid:
    caption: str
    columns: range
    lines: list[tuple[Row, list[list[Cell]]]]
    is_square: bool


def grid(overview: Overview) -> Grid:
    tournament, rows = overview.tournament, overview.rows
    line_of = {row.standing.entrant: line for line, row in enumerate(rows, 1)}
    is_square = tournament.format == Tournament.Format.ROUND_ROBIN
    columns = range(1, (len(rows) if is_square else tournament.rounds or 0) + 1)
    cells: dict[tuple[int, int], list[Cell]] = {}
    for fixture in overview.fixtures:
        for own, other in ((fixture.home, fixture.away), (fixture.away, fixture.home)):
            for entrant in own:
                partners = [one for one in own if one != entrant]
                column = line_of[(partners or other)[0]] if is_square else fixture.round
                against = "" if is_square else f"v {line_of[other[0]]}" if other else "bye"
                cell = Cell(_points(fixture, entrant), fixture.table_id, against)
                cells.setdefault((entrant, column), []).append(cell)
    lines = [(row, [cells.get((row.standing.entrant, column), []) for column in columns]) for row in rows]
    return Grid(_caption(tournament), columns, lines, is_square)


def _points(fixture: Fixture, entrant: int) -> str:
    if fixture.result == Result.VOID:
        return "void"
    if fixture.result:
        return str(fixture.meeting.points(entrant))
    return "" if fixture.status == Fixture.Status.WAITING else "…"


def _caption(tournament: Tournament) -> str:
    if tournament.format != Tournament.Format.ROUND_ROBIN:
        return "The points from each round, and the number of the opponent's line."
    if tournament.partners == Tournament.Partners.CHANGING:
        return "The points won with each partner. A column has the number of that partner's line."
    return "The points won against each opponent. A column has the number of that opponent's line."
