"""Reading the results of finished tables into their fixtures."""

from games.domain import matchpoints
from games.domain.tournaments import meetings
from games.domain.tournaments.meetings import Result
from games.models import Notice, Seat, Table
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.services.competitions.tournaments.change import TournamentChange
from games.services.locked import shared_deals
from games.services.locked.change import Change
from games.store import lookup
from games.store.tournaments import Field, present


def count_finished(change: TournamentChange) -> None:
    watched = change.tournament.fixtures.filter(watched=True, table__status=Table.Status.FINISHED)
    ended = {f.table_id: f for f in map(change.fixture, watched.values_list("number", flat=True))}
    no_shows = []
    # Locked, so that a table which is voided meanwhile is either read as void or watched again afterwards.
    for table in lookup.tables(change.lock_tables(ended.values())):
        _count(change, ended[table.pk], table)
        no_shows += _no_shows(change, ended[table.pk], table)
    for player in dict.fromkeys(no_shows):
        change.withdraw(player, LogLine.Kind.NO_SHOW)
    change.tell((player.user_id for player in no_shows), Notice.Kind.ENTRY_ENDED)


def score_deals(change: TournamentChange) -> None:
    """Scores each duplicate round whose last table has ended, and opens its deals."""
    in_play = {fixture.deal_id for fixture in change.having(Fixture.Status.WAITING, Fixture.Status.PLAYING)}
    closed = change.tournament.fixtures.filter(deal__isnull=False, deal__opens_at=None)
    for deal_id in set(closed.values_list("deal", flat=True)) - in_play:
        _score(change, [f for f in change.having(Fixture.Status.SCORING) if f.deal_id == deal_id])
        shared_deals.open_now(deal_id)


def is_built_on(field: Field, fixture: Fixture) -> bool:
    """Whether a cup has gone on from this result, so that it can no longer change."""
    last = field.fixtures[-1]
    is_earlier = (fixture.round, fixture.leg) < (last.round, last.leg)
    return field.tournament.format == Tournament.Format.CUP and is_earlier


def _count(change: TournamentChange, fixture: Fixture, table: Table) -> None:
    tournament = change.tournament
    if fixture.status == Fixture.Status.DONE:
        cup_is_over = tournament.format == Tournament.Format.CUP and tournament.finished_at
        stands = fixture.how == Fixture.How.RULING or cup_is_over or is_built_on(change, fixture)
        if stands or not table.voided_at:
            fixture.watched = False
            return fixture.save(update_fields=["watched"])
    if table.voided_at:
        return change.settle(fixture, Result.VOID, Fixture.How.RULING)
    gone = {seat.number for seat in table.all_seats if not seat.has_person}
    absent = []
    for seats, side in zip(tournament.sides, (fixture.home, fixture.away), strict=True):
        seats_of_each = [seats] if len(side) == 1 else [(seat,) for seat in seats]
        absent += [entrant for entrant, own in zip(side, seats_of_each, strict=True) if gone.issuperset(own)]
    result = meetings.of_table(tournament.sides, table.winners, gone)
    if any(map(gone.issuperset, tournament.sides)):
        change.settle(fixture, result, Fixture.How.FORFEIT, absent)
    elif fixture.deal_id:
        fixture.status, fixture.watched = Fixture.Status.SCORING, False
        fixture.absent, fixture.leads = absent, _leads(tournament, table)
        fixture.save()
    else:
        change.settle(fixture, result, Fixture.How.PLAYED, absent)


def _no_shows(change: TournamentChange, fixture: Fixture, table: Table) -> list[Player]:
    """Those who ran out of time here, and have yet to make a move in the tournament."""
    if change.tournament.status != Tournament.Status.PLAYING or table.voided_at:
        return []
    moved = Seat.objects.filter(table__fixture__tournament=change.tournament, last_move_step__gt=0)
    late = (s for s in table.all_seats if s.left == Seat.Left.FORFEITED or s.stand_in == Seat.StandIn.HOLDING)
    players = (
        change.player_of(seat.user_id) for seat in late if not moved.filter(user=seat.user_id).exists()
    )
    # Someone whom an organiser put in at another entrant's table never agreed to that game.
    own = (player for player in players if player and player.entrant in fixture.entrants)
    return [player for player in present(own) if change.can_play(player.user)]


def _leads(tournament: Tournament, table: Table) -> list[int]:
    home, away = (side[0] for side in tournament.sides)
    return [deal.scores[home] - deal.scores[away] for deal in Change(table).position.rounds]


def _score(change: TournamentChange, fixtures: list[Fixture]) -> None:
    deals = zip(*(fixture.leads for fixture in fixtures), strict=True)
    shares = matchpoints.overall([dict(enumerate(leads)) for leads in deals])
    for index, fixture in enumerate(fixtures):
        if len(fixtures) == 1 and fixture.table:
            # Nobody else held these cards, so the table's own result stands.
            result = meetings.of_table(change.tournament.sides, fixture.table.winners, ())
            change.settle(fixture, result, Fixture.How.PLAYED, fixture.absent)
        else:
            share = float(100 * shares[index])
            change.settle(fixture, meetings.of_share(share), Fixture.How.PLAYED, fixture.absent, share)
