"""Putting someone in a player's place. An organiser asks, and nothing changes until that person agrees."""

from contextlib import suppress

from accounts.models import User
from games.domain.refusals import Invalid, Refusal, WrongStatus
from games.models import Notice
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.services.competitions import disputes
from games.services.competitions.tournaments import entries, rulings
from games.services.competitions.tournaments.change import TournamentChange, changing, organising


def ask(tournament_id: str, by: User, name: str, substitute: str, reason: str) -> Tournament:
    """Replaces any earlier request for the same place. An organiser who asks themselves has agreed."""
    with organising(tournament_id, by) as change:
        reason, outgoing = disputes.checked_reason(reason), rulings.player_named(change, name)
        change.require(Tournament.Status.PLAYING)
        user = entries.named(change, by, substitute, "substitute")
        if known := change.player_of(user.pk):
            if known.replaces_id == outgoing.pk:
                return change.tournament
            # They may have seen cards that the place has yet to be dealt, or be due to meet themselves.
            raise Invalid("substitute", f"{user.username} already has a part in this tournament.")
        if entries.shares_a_person(change, user):
            raise Invalid("substitute", entries.ONE_ACCOUNT)
        if outgoing.entrant is None or outgoing.status == Player.Status.REPLACED:
            raise Invalid("player", f"{outgoing.name} is not playing in this tournament.")
        change.remove(player for player in change.players if player.replaces_id == outgoing.pk)
        asked = change.tournament.players.create(
            user=user,
            status=Player.Status.ASKED,
            entered_at=change.now,
            confirmed_at=change.now,
            replaces=outgoing,
            asked_by=by,
            reason=reason,
        )
        if user == by:
            _take_over(change, asked, user)
        else:
            change.ask(by, user, Notice.Kind.SUBSTITUTE_ASKED)
    return change.tournament


def accept(tournament_id: str, user: User) -> Tournament:
    """Takes the place with its points, its running games and those to come. A repeat changes nothing."""
    with changing(tournament_id, user) as change:
        player = change.player_of(user.pk)
        if player is None or player.replaces_id is None:
            raise WrongStatus("You are not being asked to be a substitute.")
        if player.status == Player.Status.ASKED:
            _take_over(change, player, user)
    return change.tournament


def _take_over(change: TournamentChange, incoming: Player, user: User) -> None:
    entries.require_eligible(change, user)
    outgoing = next(player for player in change.players if player.pk == incoming.replaces_id)
    assert outgoing.entrant is not None
    for _, table in rulings.running_tables(change, outgoing.entrant, incoming.asked_by):
        if seat := table.seat_of(outgoing.user_id):
            # Where the table refuses, as for a block or a resigned seat, that game goes on as it was.
            with suppress(Refusal):
                disputes.substitute(table.pk, incoming.asked_by, incoming.reason, seat.number, user)
    if outgoing.status == Player.Status.IN:
        change.tell([outgoing.user_id], Notice.Kind.ENTRY_ENDED)
    elif outgoing.entrant in change.withdrawn:
        _restore_fixtures(change, outgoing.entrant)
    incoming.status, incoming.entrant = Player.Status.IN, outgoing.entrant
    outgoing.status = Player.Status.REPLACED
    Player.objects.bulk_update([incoming, outgoing], ["status", "entrant"])
    change.log(LogLine.Kind.SUBSTITUTED, by=incoming.asked_by, reason=incoming.reason, player=incoming)
    change.wake()


def _restore_fixtures(change: TournamentChange, entrant: int) -> None:
    """A round robin's games that were forfeited unplayed are played after all, unless their deals are out."""
    if change.tournament.format == Tournament.Format.ROUND_ROBIN:
        numbers = [fixture.number for fixture in change.fixtures if entrant in fixture.entrants]
        lost = change.tournament.fixtures.filter(number__in=numbers, table=None, how=Fixture.How.FORFEIT)
        lost.filter(deal__opens_at=None).update(status=Fixture.Status.WAITING, result="", how="", absent=[])
