"""An organiser's acts on a tournament. Each has a reason, which the log and the tables' histories show."""

from accounts.models import User
from games.domain.refusals import Invalid, WrongStatus
from games.domain.tournaments.meetings import Result
from games.models import Notice, Table
from games.models.rulings import Ruling
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.services.competitions import disputes
from games.services.competitions.tournaments import counting, entries, rounds
from games.services.competitions.tournaments.change import TournamentChange, organising
from games.store import lookup
from games.store.tournaments import Field, present
from rules_engine.phrases import quoted

Status = Tournament.Status
LOGGED_AS = {
    Result.HOME: LogLine.Kind.AWARDED_HOME,
    Result.AWAY: LogLine.Kind.AWARDED_AWAY,
    Result.SHARED: LogLine.Kind.AWARDED_SHARED,
    Result.VOID: LogLine.Kind.VOIDED,
}


def withdraw(tournament_id: str, by: User, name: str, reason: str) -> Tournament:
    """Withdraws the entrant who includes this person. Results stand, and the other games are lost."""
    with organising(tournament_id, by) as change:
        reason, player = disputes.checked_reason(reason), player_named(change, name)
        change.require(Status.OPEN, Status.PLAYING)
        if change.tournament.status == Status.OPEN:
            entries.leave_before_start(change, player.user_id, told=True)
            change.log(LogLine.Kind.WITHDRAWN, by=by, reason=reason)
            return change.tournament
        if player.entrant is None or player.status == Player.Status.REPLACED:
            raise Invalid("player", f"{player.name} is not playing in this tournament.")
        leaving = present(change.entrants[player.entrant])
        for one in leaving:
            change.withdraw(one, LogLine.Kind.WITHDRAWN, by=by, reason=reason)
        for fixture, table in running_tables(change, player.entrant, by):
            if len(fixture.home) == 1:
                disputes.void(table.pk, by, reason)
                won = Result.AWAY if player.entrant in fixture.home else Result.HOME
                change.settle(fixture, won, Fixture.How.RULING)
            elif (seat := table.seat_of(player.user_id)) and not seat.left:
                # Three others are playing for themselves, so the game goes on.
                disputes.substitute(table.pk, by, reason, seat.number, None)
        change.tell((one.user_id for one in leaving), Notice.Kind.ENTRY_ENDED)
        change.wake()
    return change.tournament


def decide(tournament_id: str, by: User, number: int, result: str, reason: str) -> Tournament:
    """Awards a fixture, or voids it. Its table, if it has one, is voided either way."""
    with organising(tournament_id, by) as change:
        reason, fixture = disputes.checked_reason(reason), change.fixture(number)
        if result not in LOGGED_AS:
            raise Invalid("result", "The result is home, away, shared or void.")
        if (fixture.result, fixture.how) == (result, Fixture.How.RULING):
            return change.tournament
        if objection := why_final(change, fixture):
            raise WrongStatus(objection)
        is_over = change.tournament.status == Status.FINISHED
        if is_over and change.tournament.format == Tournament.Format.CUP and result not in ("home", "away"):
            raise Invalid("result", "The cup is over, so its final can only be awarded to one side.")
        if fixture.table_id:
            disputes.require_organiser(fixture.table_id, by, Ruling.Kind.VOID)
            disputes.void(fixture.table_id, by, reason)
        change.settle(fixture, Result(result), Fixture.How.RULING)
        change.log(LOGGED_AS[Result(result)], by=by, reason=reason, fixture=fixture)
        if is_over:
            rounds.record_places(change)
        change.wake()
    return change.tournament


def why_final(field: Field, fixture: Fixture) -> str:
    """Why no ruling can change this fixture, or "" if one can."""
    if field.tournament.status == Status.CANCELLED:
        return "The tournament was cancelled."
    if not fixture.away:
        return "A bye has no result to change."
    return "The cup has gone on from this result." if counting.is_built_on(field, fixture) else ""


def cancel(tournament_id: str, by: User, reason: str) -> Tournament:
    """No more games start, and nobody wins. Games that are running can be finished."""
    with organising(tournament_id, by) as change:
        reason, tournament = disputes.checked_reason(reason), change.tournament
        if tournament.status != Status.CANCELLED:
            change.require(Status.OPEN, Status.PLAYING)
            tournament.status, tournament.finished_at = Status.CANCELLED, change.now
            unplayed = tournament.fixtures.filter(status=Fixture.Status.WAITING)
            unplayed.update(status=Fixture.Status.DONE, result=Result.VOID.value, how=Fixture.How.RULING)
            rounds.close(change, LogLine.Kind.CANCELLED, by=by, reason=reason)
            change.wake()
    return tournament


def handle(player: Player) -> str:
    """What names a player in a request: their name or, with no account, `#` and the row's id."""
    return player.user.username if player.user else f"#{player.pk}"


def player_named(field: Field, name: str) -> Player:
    wanted = name.strip().removeprefix("@").lower()
    for player in field.players:
        if handle(player).lower() == wanted:
            return player
    raise Invalid("player", f"Nobody called {quoted(name.strip())} is in this tournament.")


def running_tables(change: TournamentChange, entrant: int, by: User | None) -> list[tuple[Fixture, Table]]:
    """Locks an entrant's running tables, and gives those that `by` may rule on. The others play on."""
    fixtures = {f.table_id: f for f in change.having(Fixture.Status.PLAYING) if entrant in f.entrants}
    tables = lookup.tables(change.lock_tables(fixtures.values()))
    return [(fixtures[t.pk], t) for t in tables if t.status == Table.Status.PLAYING and _may_rule(t, by)]


def _may_rule(table: Table, by: User | None) -> bool:
    """`by` was an organiser when they asked. A substitute may agree after that has ended."""
    return by is None or by.is_staff or not disputes.is_own_rated_game(table, by)
