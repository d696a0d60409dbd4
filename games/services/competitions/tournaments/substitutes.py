"""Putting someone in a player's place. An organiser asks, and nothing changes until that person agrees."""

from contextlib import suppress

from accounts.models import User
from games.domain.refusals import Invalid, Refusal, WrongStatus
from games.models import Notice
from games.models.tournaments import Fixture, LogLine, Player, Tournament
from games.services.competitions import disputes
from games.services.competitions.tournaments import entries, rulings
from games.services.competitions.tournaments.held import Held, holding, organising


def ask(tournament_id: str, by: User, name: str, substitute: str, reason: str) -> Tournament:
    """Replaces any earlier request for the same place. An organiser who asks themselves has agreed."""
    with organising(tournament_id, by) as held:
        reason, outgoing = disputes.checked_reason(reason), rulings.player_named(held, name)
        held.require(Tournament.Status.PLAYING)
        user = entries.named(held, by, substitute, "substitute")
        if known := held.player_of(user.pk):
            if known.replaces_id == outgoing.pk:
                return held.tournament
            # They may have seen cards that the place has yet to be dealt, or be due to meet themselves.
            raise Invalid("substitute", f"{user.username} already has a part in this tournament.")
        if entries.shares_a_person(held, user):
            raise Invalid("substitute", entries.ONE_ACCOUNT)
        if outgoing.entrant is None or outgoing.status == Player.Status.REPLACED:
            raise Invalid("player", f"{outgoing.name} is not playing in this tournament.")
        held.remove(player for player in held.players if player.replaces_id == outgoing.pk)
        asked = held.tournament.players.create(
            user=user,
            status=Player.Status.ASKED,
            entered_at=held.now,
            confirmed_at=held.now,
            replaces=outgoing,
            asked_by=by,
            reason=reason,
        )
        if user == by:
            _take_over(held, asked, user)
        else:
            held.ask(by, user, Notice.Kind.SUBSTITUTE_ASKED)
    return held.tournament


def accept(tournament_id: str, user: User) -> Tournament:
    """Takes the place with its points, its running games and those to come. A repeat changes nothing."""
    with holding(tournament_id, user) as held:
        player = held.player_of(user.pk)
        if player is None or player.replaces_id is None:
            raise WrongStatus("You are not being asked to be a substitute.")
        if player.status == Player.Status.ASKED:
            _take_over(held, player, user)
    return held.tournament


def _take_over(held: Held, incoming: Player, user: User) -> None:
    entries.require_eligible(held, user)
    outgoing = next(player for player in held.players if player.pk == incoming.replaces_id)
    assert outgoing.entrant is not None
    for _, table in rulings.running_tables(held, outgoing.entrant, incoming.asked_by):
        if seat := table.seat_of(outgoing.user_id):
            # Where the table refuses, as for a block or a resigned seat, that game goes on as it was.
            with suppress(Refusal):
                disputes.substitute(table.pk, incoming.asked_by, incoming.reason, seat.number, user)
    if outgoing.status == Player.Status.IN:
        held.tell([outgoing.user_id], Notice.Kind.ENTRY_ENDED)
    elif outgoing.entrant in held.withdrawn:
        _restore_fixtures(held, outgoing.entrant)
    incoming.status, incoming.entrant = Player.Status.IN, outgoing.entrant
    outgoing.status = Player.Status.REPLACED
    Player.objects.bulk_update([incoming, outgoing], ["status", "entrant"])
    held.log(LogLine.Kind.SUBSTITUTED, by=incoming.asked_by, reason=incoming.reason, player=incoming)
    held.wake()


def _restore_fixtures(held: Held, entrant: int) -> None:
    """A round robin's games that were forfeited unplayed are played after all, unless their deals are out."""
    if held.tournament.format == Tournament.Format.ROUND_ROBIN:
        numbers = [fixture.number for fixture in held.fixtures if entrant in fixture.entrants]
        lost = held.tournament.fixtures.filter(number__in=numbers, table=None, how=Fixture.How.FORFEIT)
        lost.filter(deal__opens_at=None).update(status=Fixture.Status.WAITING, result="", how="", absent=[])
