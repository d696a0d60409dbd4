"""Swiss pairing: entrants on like points meet, no two meet twice, and nobody gets a second bye."""

from collections import Counter
from collections.abc import Collection, Sequence

from games.domain.tournaments.meetings import Meeting, Result

_BYE = -1
# How many places down the order an opponent is first looked for. Matching takes cubic time on a full graph.
_REACH = 12


def usual_rounds(count: int) -> int:
    """Enough to leave at most one entrant who has won every game, and three if the field allows."""
    return min(max((count - 1).bit_length(), 3), most_rounds(count))


def most_rounds(count: int) -> int:
    """Half as many as the entrants. That many can always be paired with no repeat, by Dirac's theorem."""
    return (count + 1) // 2


def next_round(
    entrants: Sequence[int], earlier: Sequence[Meeting], apart: Collection[frozenset[int]] = ()
) -> list[Meeting]:
    """Pairs the entrants, or gives [] if that needs a repeat. Those kept `apart` meet only if they must."""
    if len(entrants) < 2:
        return []
    points: Counter[int] = Counter()
    at_home: Counter[int] = Counter()
    for meeting in earlier:
        points.update({entrant: meeting.points(entrant) for entrant in meeting.entrants})
        if meeting.away:
            at_home.update(meeting.home)
            at_home.subtract(meeting.away)
    order = sorted(entrants, key=lambda entrant: (-points[entrant], entrant))
    met = {frozenset(meeting.entrants if meeting.away else (*meeting.home, _BYE)) for meeting in earlier}
    pairs = list(zip(order[::2], [*order[1::2], _BYE], strict=False))
    # In a first round any pairs will do, so the web process that starts it need not load the library.
    if earlier or any(frozenset(pair) in apart for pair in pairs):
        pairs = _matching(order, points, at_home, met | set(apart))
    if apart and not pairs:
        pairs = _matching(order, points, at_home, met)
    number = max((meeting.round for meeting in earlier), default=0) + 1
    meetings = []
    for better, worse in pairs:
        if worse == _BYE:
            meetings.append(Meeting(number, (better,), (), Result.HOME))
        else:
            home, away = (worse, better) if at_home[worse] < at_home[better] else (better, worse)
            meetings.append(Meeting(number, (home,), (away,)))
    return sorted(meetings, key=lambda meeting: not meeting.away)


def _matching(
    order: Sequence[int], points: Counter[int], at_home: Counter[int], barred: Collection[frozenset[int]]
) -> list[tuple[int, int]]:
    """The cheapest pairs that take in everyone, from the top down, or []."""
    # Imported here, so that a process which pairs no Swiss round does not hold it in memory.
    import networkx  # type: ignore[import-untyped]

    nodes = [*order, _BYE] if len(order) % 2 else list(order)
    lowest = points[order[-1]]

    def cost(one: int, other: int) -> int:
        # A gap in points outweighs all the seats that could be better balanced.
        if other == _BYE:
            return 2 * len(nodes) * (points[one] - lowest) ** 2
        return len(nodes) * (points[one] - points[other]) ** 2 + (at_home[one] * at_home[other] > 0)

    reach = _REACH
    while True:
        graph = networkx.Graph()
        for index, one in enumerate(nodes):
            for step, other in enumerate(nodes[index + 1 : index + 1 + reach], 1):
                if frozenset((one, other)) not in barred:
                    graph.add_edge(index, index + step, weight=cost(one, other))
        matched = sorted(sorted(pair) for pair in networkx.min_weight_matching(graph))
        if 2 * len(matched) == len(nodes):
            return [(nodes[better], nodes[worse]) for better, worse in matched]
        if reach >= len(nodes):
            return []
        reach *= 2
