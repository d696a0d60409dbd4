"""Opening the tables of the fixtures whose turn has come, and settling those that cannot be played."""

from itertools import permutations

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.tournaments import meetings, round_robin
from games.models import Notice, Seat, Table
from games.models.blocks import Block
from games.models.clubs import HostedTable
from games.models.rulings import Ruling
from games.models.tournaments import Fixture, Player, Tournament
from games.services.competitions import seating
from games.services.competitions.tournaments.change import TournamentChange
from games.services.opening.plans import TablePlan
from games.store.tournaments import present

# The most tables that one transaction opens, so that no move waits long for SQLite's write lock.
BATCH = 20


def open_next(change: TournamentChange) -> bool:
    """Opens or settles some waiting fixtures. False if none can start."""
    entrants, withdrawn = change.entrants, change.withdrawn
    for fixture in change.having(Fixture.Status.WAITING):
        _settle_if_unplayable(change, fixture, withdrawn)
    waiting = {fixture.meeting: fixture for fixture in change.having(Fixture.Status.WAITING)}
    running = [fixture.meeting for fixture in change.having(Fixture.Status.PLAYING)]
    can_wait = change.tournament.format == Tournament.Format.ROUND_ROBIN
    away = change.on_vacation(change.now) if can_wait else ()
    ready = round_robin.startable(waiting, running, change.tournament.at_once, away)
    batch = [waiting[meeting] for meeting in ready][:BATCH]
    people = [p.user for fixture in batch for n in fixture.entrants for p in entrants[n] if p.user]
    # All in one call, as the lock order asks. A block or a deletion now waits, and then finds the seats.
    lock_accounts(*(pk for user in people for pk in (user.pk, user.owner_id)))
    for fixture in batch:
        _open(change, fixture, entrants)
    return bool(batch)


def announce(change: TournamentChange) -> None:
    """One notice for each person with new tables, however many transactions it took to open them."""
    if untold := [player for player in change.players if player.untold]:
        change.tell((player.user_id for player in untold), Notice.Kind.NEW_TABLES)
        change.tournament.players.filter(untold=True).update(untold=False)


def _settle_if_unplayable(change: TournamentChange, fixture: Fixture, absent: set[int]) -> bool:
    result = meetings.by_default(*(not absent.issuperset(side) for side in (fixture.home, fixture.away)))
    if result:
        change.settle(fixture, result, Fixture.How.FORFEIT, absent.intersection(fixture.entrants))
    return result is not None


def _open(change: TournamentChange, fixture: Fixture, entrants: list[list[Player]]) -> None:
    tournament = change.tournament
    expected = present(player for number in fixture.entrants for player in entrants[number])
    barred = _cannot_sit(fixture, [player.user for player in expected if player.user])
    coming = [player for player in expected if player.user and player.user not in barred]
    if _settle_if_unplayable(change, fixture, set(fixture.entrants) - {player.entrant for player in coming}):
        return
    seated: dict[int, User | None] = {}
    for seats, side in zip(tournament.sides, (fixture.home, fixture.away), strict=True):
        players = (player for number in side for player in entrants[number])
        seated |= {seat: p.user if p in coming else None for seat, p in zip(seats, players, strict=True)}
    persons = {user.person_id for user in seated.values() if user}
    club = tournament.club
    plan = TablePlan(
        tournament.slug,
        [],
        tournament.options,
        tournament.table_clock,
        on_timeout=Table.OnTimeout.FORFEIT,
        visibility=Table.Visibility.PUBLIC if tournament.is_public else Table.Visibility.PRIVATE,
        # A bot account never shares a rated table with its owner or their other bots.
        rated=tournament.rated and len(persons) == len(coming),
        deal=fixture.deal,
    )
    organiser_id = None if club else tournament.organiser_id
    hosting = HostedTable(kind=HostedTable.Kind.FIXTURE, club=club, organiser_id=organiser_id)
    fixture.table = seating.open_seated(plan, [seated[seat] for seat in sorted(seated)], hosting)
    fixture.status, fixture.watched = Fixture.Status.PLAYING, True
    fixture.save()
    Player.objects.filter(pk__in=[player.pk for player in coming]).update(untold=True)


def _cannot_sit(fixture: Fixture, people: list[User]) -> set[User]:
    """Those who have blocked another of them, and any who have held these cards as a substitute elsewhere.

    It is the blocker who loses the game, or a block would be a way to avoid a strong opponent.
    """
    accounts = {user: {user.pk, user.person_id} for user in people}
    everyone = set().union(*accounts.values())
    barred = set()
    blocks = Block.objects.filter(by__in=everyone, blocked__in=everyone)
    for by, blocked in blocks.values_list("by", "blocked"):
        barred |= {a for a, b in permutations(people, 2) if by in accounts[a] and blocked in accounts[b]}
    if fixture.deal_id:
        sat = Seat.objects.filter(table__deal=fixture.deal_id, user__in=people).values_list("user")
        left = Ruling.objects.filter(table__deal=fixture.deal_id, outgoing__in=people).values_list("outgoing")
        seen = {*sat, *left}
        barred |= {user for user in people if (user.pk,) in seen}
    return barred
