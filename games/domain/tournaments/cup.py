"""A knock-out. Entrants are numbered in the order of the draw, and the first numbers get any byes."""

from collections.abc import Collection, Sequence

from games.domain.tournaments.meetings import Meeting, Result


def rounds_for(count: int) -> int:
    return (count - 1).bit_length()


def next_round(count: int, earlier: Sequence[Meeting], withdrawn: Collection[int] = ()) -> list[Meeting]:
    """The replays of the last round, or else the next round, or [] once the cup is decided.

    All earlier meetings must have their results, and be in the order in which they were made.
    """
    if not earlier:
        return _paired(1, [entrant if entrant < count else None for entrant in _draw(rounds_for(count))])
    last = earlier[-1]
    undecided = [m for m in earlier if m.round == last.round and m.result in (Result.SHARED, Result.VOID)]
    if undecided and not last.leg:
        return [Meeting(last.round, meeting.away, meeting.home, leg=1) for meeting in undecided]
    if last.round == rounds_for(count):
        return []
    still_in = {entrant for entrant, won in rounds_won(earlier).items() if won == last.round}
    still_in -= set(withdrawn)
    draw, width = _draw(rounds_for(count)), 2**last.round
    branches = (draw[start : start + width] for start in range(0, len(draw), width))
    return _paired(last.round + 1, [min(still_in.intersection(branch), default=None) for branch in branches])


def rounds_won(meetings: Sequence[Meeting]) -> dict[int, int]:
    """The last round that each entrant came through. After a level replay, the draw's order decides."""
    won = {}
    for meeting in meetings:
        if meeting.result is Result.HOME:
            won[meeting.home[0]] = meeting.round
        elif meeting.result is Result.AWAY:
            won[meeting.away[0]] = meeting.round
        elif meeting.leg and meeting.result in (Result.SHARED, Result.VOID):
            won[min(meeting.entrants)] = meeting.round
    return won


def _draw(rounds: int) -> list[int]:
    """The bracket from top to bottom, such as 0 3 1 2. No two byes meet."""
    places = [0]
    for _ in range(rounds):
        places = [place for top in places for place in (top, 2 * len(places) - 1 - top)]
    return places


def _paired(number: int, places: Sequence[int | None]) -> list[Meeting]:
    meetings = []
    for index in range(0, len(places), 2):
        there = [entrant for entrant in places[index : index + 2] if entrant is not None]
        if len(there) == 2:
            meetings.append(Meeting(number, (there[0],), (there[1],)))
        elif there:
            meetings.append(Meeting(number, (there[0],), (), Result.HOME))
    return meetings
