"""A second count of a club's results: from the games' records and the published rules alone."""

from collections import Counter

from games.perspective import Perspective
from games.store import lookup
from rules_engine import records


def replayed(table_id, diary):
    """The seats that won, and those with nobody in them at the end, by the table's public record."""
    record = Perspective(lookup.table(table_id), None).record()
    *_, last = records.transitions(records.parse(record))
    bots = {seat for seat, name in enumerate(diary.seated[table_id]) if name is None}
    return last.position, bots | set(last.position.left)


def side_points(position, gone):
    """A side that has wholly gone loses. Otherwise a win is 2 points and a shared win 1."""
    sides = position.game.sides(position.players)
    present = [side for side in sides if not set(side) <= gone]
    winners = present if len(present) < 2 else [side for side in sides if set(side) & set(position.winners)]
    return {side: 2 // len(winners) * (side in winners) if winners else 0 for side in sides}


def points(field, diary):
    """Each entrant's points. Of a fixture it reads only who was paired, and at which table."""
    entrant_of = {player.name: player.entrant for player in field.players if player.user}
    # There is one deleted account, and the diary remembers its name.
    entrant_of |= {name: p.entrant for p in field.players if not p.user for name in diary.deleted_at}
    total = Counter(dict.fromkeys(range(len(field.entrants)), 0))
    for fixture in field.fixtures:
        if fixture.table_id is None:
            still_in = set(fixture.entrants) - diary.withdrawn[field.tournament.pk, fixture.number]
            assert len(still_in) < 2, "Two entrants who could have played never did."
            total.update(dict.fromkeys(still_in if fixture.away else fixture.home, 2))
            continue
        names = diary.seated[fixture.table_id]
        for side, won in side_points(*replayed(fixture.table_id, diary)).items():
            (entrant,) = {entrant_of[names[seat]] for seat in side if names[seat]}
            total[entrant] += won
    return dict(total)


def ladder(diary):
    """The names from the top, after each challenge in the order that they ended."""
    order = list(diary.ladder)
    ended = sorted(
        (lookup.table(table_id).finished_at, table_id, *who) for table_id, *who in diary.challenges
    )
    for at, table_id, challenger, defender in ended:
        won = side_points(*replayed(table_id, diary))[(diary.seated[table_id].index(challenger),)] == 2
        both_here = all(
            name not in diary.deleted_at or at < diary.deleted_at[name] for name in (challenger, defender)
        )
        if won and both_here and order.index(challenger) > order.index(defender):
            order.remove(challenger)
            order.insert(order.index(defender), challenger)
    return [name for name in order if name not in diary.deleted_at]
