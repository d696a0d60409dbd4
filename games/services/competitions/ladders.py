"""Joining a club's ladder, and challenging someone on it. `ladder_results` moves the places."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.locks import lock_accounts
from accounts.models import User
from games.domain.refusals import Invalid, NotFound, TooManyTables, WrongStatus
from games.models import Notice, Seat, Table
from games.models.clubs import Club, HostedTable
from games.models.ladders import Challenge, Rung
from games.services.competitions import ladder_results, seating
from games.services.locked import admission
from games.services.locked.change import changing
from games.services.opening.plans import TablePlan
from games.services.playing import vacations
from games.store import clubs
from rules_engine import registry
from rules_engine.protocol import AnyGame

# How many of the people above may be challenged. Those who cannot play just now are passed over.
REACH = 3
MOST_DEFENDED = 2
# How long after a challenge ends before the same two people can meet again the same way round.
REST = timedelta(days=3)


@dataclass(frozen=True)
class ChallengeLine:
    """A challenge as pages and the API show it. A name is None once its account is deleted."""

    table_id: str
    challenger: str | None
    defender: str | None
    created_at: datetime
    settled_at: datetime | None
    voided_at: datetime | None
    climbed: int


@dataclass(frozen=True)
class Place:
    number: int
    user: User
    # The running challenge that they made.
    challenge: ChallengeLine | None
    away: bool
    # Why the viewer cannot challenge them now, or "" if they can.
    refusal: str
    within_reach: bool


def games() -> list[AnyGame]:
    return [game for game in registry.games() if 2 in game.seat_counts]


def game_of(slug: str) -> AnyGame:
    for game in games():
        if game.slug == slug:
            return game
    raise NotFound("That game has no ladder.")


def rungs(club: Club) -> QuerySet[Rung]:
    """Of all its ladders, the top first. A suspended account keeps its rung, but is not shown."""
    shown = Rung.objects.filter(member__club=club, member__user__is_active=True)
    return shown.select_related("member__user").order_by("order")


def places(club: Club, game: AnyGame, viewer: User | None) -> list[Place]:
    """The ladder, and whom the viewer may challenge. `challenge` asks this too, so the two agree."""
    now = timezone.now()
    people = [rung.member.user for rung in rungs(club).filter(slug=game.slug)]
    running = _lines(_running(club, game))
    refusals = _refusals(club, game, viewer, people, running) if viewer in people and viewer else {}
    otherwise = (
        "You can challenge only someone a few places above you." if refusals else "Join the ladder first."
    )
    return [
        Place(
            number,
            user,
            next((each for each in running if each.challenger == user.username), None),
            vacations.is_away(user, now),
            refusals.get(user, otherwise),
            user in refusals and user != viewer,
        )
        for number, user in enumerate(people, 1)
    ]


def results(club: Club, game: AnyGame, most: int) -> list[ChallengeLine]:
    """The newest first."""
    return _lines(
        club.challenges.filter(slug=game.slug, settled_at__isnull=False).order_by("-settled_at")[:most]
    )


def join(club_id: str, slug: str, user: User) -> None:
    """Takes the bottom place, which is the consent to be challenged. Joining twice changes nothing."""
    with transaction.atomic():
        club = clubs.find(club_id, lock=True)
        member = clubs.require_member(club, user.pk)
        ladder = Rung.objects.filter(member__club=club, slug=game_of(slug).slug)
        last = ladder.aggregate(last=Max("order"))["last"] or 0
        Rung.objects.get_or_create({"order": last + 1}, member=member, slug=slug)


def leave(club_id: str, slug: str, user: User) -> None:
    with transaction.atomic():
        member = clubs.require_member(clubs.find(club_id, lock=True), user.pk)
        member.rungs.filter(slug=game_of(slug).slug).delete()


def challenge(club_id: str, slug: str, user: User, name: str) -> Table:
    """Starts the game at once. While it runs, the same challenge gives the same table."""
    club = clubs.find(club_id)
    clubs.require_member(club, user.pk)
    game, defender = game_of(slug), User.objects.named(name)
    # A game that has just ended may have changed the places.
    ended = club.challenges.filter(slug=slug, settled_at=None, table__status=Table.Status.FINISHED)
    for table_id in list(ended.order_by("table__finished_at").values_list("pk", flat=True)):
        ladder_results.settle(table_id)
    with transaction.atomic():
        pair = [user, defender] if defender else []
        lock_accounts(*(pk for each in pair for pk in (each.pk, each.owner_id)))
        club = clubs.find(club_id, lock=True)
        if defender and (same := _running(club, game).filter(challenger=user, defender=defender).first()):
            return same.table
        place = next((place for place in places(club, game, user) if place.user == defender), None)
        if place is None:
            raise Invalid("username", "Nobody of that name is on this ladder.")
        if place.refusal:
            raise WrongStatus(place.refusal)
        return _start(club, game, user, place.user)


def _start(club: Club, game: AnyGame, challenger: User, defender: User) -> Table:
    seat = secrets.randbelow(2)
    plan = TablePlan(game.slug, [], on_timeout=Table.OnTimeout.FORFEIT, rated=game.skill)
    people = [defender, challenger] if seat else [challenger, defender]
    table = seating.open_seated(plan, people, HostedTable(kind=HostedTable.Kind.CHALLENGE, club=club))
    Challenge.objects.create(
        table=table,
        club=club,
        slug=game.slug,
        challenger=challenger,
        defender=defender,
        challenger_seat=seat,
        created_at=table.created_at,
    )
    with changing(table.id) as change:
        change.tell(change.seats[1 - seat], Notice.Kind.CHALLENGED, from_seat=change.seats[seat])
    return change.table


def _running(club: Club, game: AnyGame) -> QuerySet[Challenge]:
    """This reads the table's status, so that players are free as soon as their game ends."""
    return club.challenges.filter(slug=game.slug, settled_at=None, table__status=Table.Status.PLAYING)


def _lines(challenges: QuerySet[Challenge]) -> list[ChallengeLine]:
    names = ("challenger__username", "defender__username")
    rows = challenges.values_list("pk", *names, "created_at", "settled_at", "table__voided_at", "climbed")
    return [ChallengeLine(*row) for row in rows]


def _refusals(
    club: Club, game: AnyGame, me: User, people: list[User], running: list[ChallengeLine]
) -> dict[User, str]:
    """For me and those above me, as far as I can reach."""
    now = timezone.now()
    recent = Q(challenger=me, slug=game.slug, table__finished_at__gt=now - REST, table__voided_at=None)
    resting = set(club.challenges.filter(recent).values_list("defender", flat=True))
    busy, found, reached = _why_i_cannot(me, running), {me: "You cannot challenge yourself."}, 0
    for other in reversed(people[: people.index(me)]):
        if reached == REACH:
            break
        if reason := _why_passed_over(game, me, other):
            found[other] = reason
            continue
        reached += 1
        faced = [each for each in running if each.defender == other.username]
        if any(each.challenger == other.username and each.defender == me.username for each in running):
            reason = f"You are already playing {other.username}."
        elif len(faced) >= MOST_DEFENDED:
            reason = f"{other.username} already faces {MOST_DEFENDED} challenges."
        elif other.pk in resting:
            reason = f"You can challenge {other.username} again {REST.days} days after your last game."
        found[other] = busy or reason
    return found


def _why_i_cannot(me: User, running: list[ChallengeLine]) -> str:
    if any(each.challenger == me.username for each in running):
        return "You can make one challenge at a time on each ladder."
    try:
        admission.require_room(me)
    except TooManyTables as refusal:
        return refusal.detail
    return ""


def _why_passed_over(game: AnyGame, me: User, other: User) -> str:
    if vacations.is_away(other, timezone.now()):
        return f"{other.username} is on vacation."
    if other.is_suspended:
        return f"{other.username} cannot play."
    table = Table(rated=game.skill)
    table.all_seats = [Seat(user=me)]
    return admission.objection(table, other, me) or ""
