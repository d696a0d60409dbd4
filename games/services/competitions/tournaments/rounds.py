"""Making fixtures, and finishing when there are no more to make."""

from collections import defaultdict
from collections.abc import Sequence

from games.domain.tournaments import cup, swiss
from games.domain.tournaments.meetings import Meeting
from games.models import Notice
from games.models.shared_deals import SharedDeal
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.services.competitions.tournaments.change import TournamentChange
from games.store.tournaments import Field, present


def following(field: Field) -> list[Meeting]:
    """What comes after the fixtures so far, which are all done. It may take seconds, so hold no lock."""
    tournament, earlier, withdrawn = field.tournament, field.meetings, field.withdrawn
    count = len(field.entrants)
    if tournament.format == Tournament.Format.CUP:
        return cup.next_round(count, earlier, withdrawn)
    all_paired = earlier and earlier[-1].round == tournament.rounds
    if all_paired or tournament.format == Tournament.Format.ROUND_ROBIN:
        return []
    return swiss.next_round([n for n in range(count) if n not in withdrawn], earlier, _kept_apart(field))


def add(change: TournamentChange, meetings: Sequence[Meeting]) -> None:
    tournament = change.tournament
    deals: dict[int, SharedDeal] = defaultdict(lambda: SharedDeal.objects.create(public=tournament.is_public))
    made = [
        Fixture(
            tournament=tournament,
            number=number,
            round=meeting.round,
            leg=meeting.leg,
            home=list(meeting.home),
            away=list(meeting.away),
            status=Fixture.Status.WAITING if meeting.away else Fixture.Status.DONE,
            result=meeting.result.value if meeting.result else "",
            how="" if meeting.away else Fixture.How.BYE,
            deal=deals[meeting.round] if tournament.duplicate and meeting.away else None,
        )
        for number, meeting in enumerate(meetings, len(change.fixtures) + 1)
    ]
    change.fixtures += Fixture.objects.bulk_create(made, batch_size=200)


def finish(change: TournamentChange) -> None:
    tournament = change.tournament
    tournament.status, tournament.finished_at = Tournament.Status.FINISHED, change.now
    record_places(change)
    close(change, LogLine.Kind.FINISHED)


def close(change: TournamentChange, how: LogLine.Kind, **about: object) -> None:
    """Logs the end, and tells those who are still in."""
    change.remove(player for player in change.players if player.status == Player.Status.ASKED)
    change.log(how, **about)
    change.tell((player.user_id for player in present(change.players)), Notice.Kind.TOURNAMENT_OVER)


def record_places(change: TournamentChange) -> None:
    """Run again after any later ruling, so that a profile's mark follows the standings."""
    tournament, entrants = change.tournament, change.entrants
    rounds_won = cup.rounds_won(change.meetings) if tournament.format == Tournament.Format.CUP else None
    changed = []
    for row in change.standings():
        # Nobody wins a tournament with no points, or a cup whose final they did not win.
        earned = row.points if rounds_won is None else rounds_won.get(row.entrant) == tournament.rounds
        place = row.place if row.place > 1 or earned else None
        for player in entrants[row.entrant]:
            if player.place != place:
                player.place = place
                changed.append(player)
    Player.objects.bulk_update(changed, ["place"], batch_size=200)


def _kept_apart(field: Field) -> set[frozenset[int]]:
    """The pairs of entrants between whom there is a block."""
    entrant_of = {player.user_id: player.entrant or 0 for player in present(field.players)}
    return {frozenset(map(entrant_of.__getitem__, two)) for two in field.blocks if entrant_of.keys() >= two}
