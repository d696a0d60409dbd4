"""The order of the entrants. It is worked out from the results each time, so nothing is counted twice."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from games.domain.tournaments import cup
from games.domain.tournaments.meetings import SHARED_WIN, WIN, Meeting, Result


class TieBreak(StrEnum):
    MATCHPOINTS = "matchpoints"
    HEAD_TO_HEAD = "head_to_head"
    OPPONENTS = "opponents"
    BEATEN = "beaten"
    WINS = "wins"


@dataclass(frozen=True)
class Standing:
    entrant: int
    # Entrants whom nothing separates share a place.
    place: int
    points: int
    # Fixtures with a result, byes included.
    counted: int
    tie_breaks: tuple[float, ...]


def standings(
    count: int,
    meetings: Sequence[Meeting],
    tie_breaks: Sequence[TieBreak],
    withdrawn: Collection[int] = (),
    knock_out: bool = False,
) -> list[Standing]:
    """Best first: by points, then those still in before those who withdrew, then each tie-break in turn.

    In a knock-out, only the last round won matters.
    """
    own: dict[int, list[Meeting]] = defaultdict(list)
    for meeting in meetings:
        if meeting.result not in (None, Result.VOID):
            for entrant in meeting.entrants:
                own[entrant].append(meeting)
    points = [sum(meeting.points(entrant) for meeting in own[entrant]) for entrant in range(count)]
    values = [tuple(_value(kind, e, own[e], points) for kind in tie_breaks) for e in range(count)]
    reached = cup.rounds_won(meetings) if knock_out else {}
    merits = [
        (reached.get(e, 0),) if knock_out else (points[e], e not in withdrawn, *values[e])
        for e in range(count)
    ]
    rows: list[Standing] = []
    for index, entrant in enumerate(sorted(range(count), key=merits.__getitem__, reverse=True)):
        is_level = rows and merits[rows[-1].entrant] == merits[entrant]
        place = rows[-1].place if is_level else index + 1
        rows.append(Standing(entrant, place, points[entrant], len(own[entrant]), values[entrant]))
    return rows


def _value(kind: TieBreak, entrant: int, own: Sequence[Meeting], points: Sequence[int]) -> float:
    def strength(meeting: Meeting) -> int:
        # A bye counts as an opponent with one's own points, so that it neither helps nor harms.
        return sum(points[other] for other in meeting.opponents(entrant) or (entrant,))

    match kind:
        case TieBreak.MATCHPOINTS:
            shares = [m.share if entrant in m.home else 100 - m.share for m in own if m.share is not None]
            return round(fmean(shares), 1) if shares else 0
        case TieBreak.HEAD_TO_HEAD:
            return sum(m.points(entrant) for m in own if m.away and strength(m) == points[entrant])
        case TieBreak.OPPONENTS:
            return sum(map(strength, own))
        case TieBreak.BEATEN:
            return sum(strength(m) * m.points(entrant) for m in own) / WIN
        case TieBreak.WINS:
            return sum(m.played and m.points(entrant) > SHARED_WIN for m in own)
