"""Everyone meets everyone, or partners everyone; and which of those games can start now."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product

from games.domain.tournaments.meetings import Meeting, Result, Side


def all_play_all(count: int) -> list[Meeting]:
    """Each two entrants meet once. Everyone is at home in half their games, give or take one."""
    return [
        Meeting(number, (home,), (away,))
        for number, pairs in enumerate(_circle(count), 1)
        for home, away in pairs
    ]


def changing_partners(count: int) -> list[Meeting]:
    """Each two of four or more entrants are partners once, and opponents are spread evenly.

    If the number of partnerships is odd, the one left over gets a bye worth a shared win. So everyone has the
    same number of fixtures.
    """
    met: Counter[frozenset[int]] = Counter()
    rested: Counter[int] = Counter()
    meetings: list[Meeting] = []
    postponed: list[Side] = []
    rounds = list(_circle(count))
    for number, pairs in enumerate(rounds, 1):
        if len(pairs) % 2:
            # Every second postponed pair will meet the one before, so the two must not share a player.
            taken = set(postponed[-1]) if len(postponed) % 2 else set()
            free = (pair for pair in pairs if taken.isdisjoint(pair))
            postponed.append(min(free, key=lambda pair: sum(rested[one] for one in pair)))
            rested.update(postponed[-1])
            pairs.remove(postponed[-1])
        while pairs:
            home = pairs.pop(number % len(pairs))
            away = min(pairs, key=lambda pair: sum(met[two] ** 2 for two in _across(home, pair)))
            pairs.remove(away)
            met.update(_across(home, away))
            meetings.append(Meeting(number, home, away))
    return meetings + _extra_rounds(postponed, after=len(rounds))


def startable(
    waiting: Iterable[Meeting], running: Iterable[Meeting], at_once: int, away: Collection[int] = ()
) -> Iterator[Meeting]:
    """The waiting games, in order, that can start with nobody at more than `at_once` tables.

    Those of entrants who are `away` wait, so that they do not use up their opponents' places.
    """
    load = Counter(entrant for meeting in running for entrant in meeting.entrants)
    for meeting in waiting:
        if all(load[entrant] < at_once and entrant not in away for entrant in meeting.entrants):
            load.update(meeting.entrants)
            yield meeting


def _circle(count: int) -> Iterator[list[Side]]:
    """The circle method. In an odd field, one entrant rests in each round."""
    turning = count - 1 + count % 2
    for start in range(turning):
        pairs: list[Side] = [] if count % 2 else [(start, turning) if start % 2 else (turning, start)]
        for step in range(1, turning // 2 + 1):
            one, other = (start + step) % turning, (start - step) % turning
            pairs.append((one, other) if step % 2 else (other, one))
        yield pairs


def _across(home: Side, away: Side) -> list[frozenset[int]]:
    return [frozenset(two) for two in product(home, away)]


def _extra_rounds(postponed: Sequence[Side], after: int) -> list[Meeting]:
    busy: list[set[int]] = [set() for _ in postponed]
    meetings = []
    for index in range(0, len(postponed), 2):
        home, away = postponed[index], postponed[index + 1] if index + 1 < len(postponed) else ()
        extra = next(n for n, entrants in enumerate(busy) if entrants.isdisjoint(home + away))
        busy[extra].update(home + away)
        meetings.append(Meeting(after + 1 + extra, home, away, None if away else Result.SHARED))
    return sorted(meetings, key=lambda meeting: meeting.round)
