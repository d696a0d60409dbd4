"""Finding tournaments, deciding who may see or run one, and reading its field."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from django.db.models import Case, Count, Q, QuerySet, When

from accounts.models import User
from games.domain.refusals import NotFound
from games.domain.tournaments import partners, standings
from games.domain.tournaments.meetings import Meeting
from games.domain.tournaments.standings import Standing
from games.models.blocks import Block
from games.models.clubs import Membership
from games.models.tournaments import Fixture, Player, Tournament
from games.store import lookup

NO_SUCH = "There is no such tournament, or it is private."
UNFINISHED = (Tournament.Status.OPEN, Tournament.Status.PLAYING)
MOST_WINS_SHOWN = 30


def visible_to(user_id: int | None) -> QuerySet[Tournament]:
    """A private club's tournaments are seen by its members, and by anyone who has played in them."""
    seen = Q(club=None) | Q(club__public=True)
    if user_id is not None:
        seen |= Q(club__in=Membership.objects.filter(user=user_id).values("club"))
        seen |= Q(pk__in=Player.objects.filter(user=user_id, entrant__isnull=False).values("tournament"))
    return Tournament.objects.filter(seen).select_related("club", "organiser")


def visible(tournament_id: str, user_id: int | None) -> Tournament:
    try:
        return visible_to(user_id).get(pk=lookup.checked_id(tournament_id))
    except (NotFound, Tournament.DoesNotExist):
        raise NotFound(NO_SUCH) from None


def counted(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """The newest first, each with `people`, the number who are in it."""
    present = Q(players__status=Player.Status.IN, players__user__is_active=True)
    return tournaments.annotate(people=Count("players", filter=present)).order_by("-created_at", "pk")


def open_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    stage = Case(*(When(status=status, then=index) for index, status in enumerate(Tournament.Status)))
    return tournaments.order_by(stage, "-created_at", "pk")


def involving(user_id: int) -> Q:
    """The tournaments that someone has entered, been asked into, or made."""
    rows = Player.objects.filter(Q(user=user_id) | Q(partner=user_id))
    return Q(pk__in=rows.values("tournament")) | Q(organiser=user_id)


def organises(user: User | None, tournament: Tournament) -> bool:
    """A club's organisers run its tournaments. The site's are run by their maker, or by an operator."""
    if user is None:
        return False
    if tournament.club_id is None:
        return user.pk == tournament.organiser_id or user.is_staff
    return Membership.objects.filter(club=tournament.club_id, user=user, organiser=True).exists()


def won_by(user: User) -> QuerySet[Tournament]:
    wins = Player.objects.filter(user=user, place=1).values("tournament")
    return Tournament.objects.filter(pk__in=wins).order_by("-finished_at")


def latest_wins(person: User, viewer_id: int | None) -> list[tuple[Tournament, bool]]:
    """Each with whether the viewer may know which tournament it was."""
    won = list(won_by(person)[:MOST_WINS_SHOWN])
    seen = set(visible_to(viewer_id).filter(pk__in=[one.pk for one in won]))
    return [(one, one in seen) for one in won]


class Field:
    """A tournament with its players and fixtures, in a fixed number of queries."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.players = list(tournament.players.select_related("user__owner", "partner").order_by("pk"))
        self.fixtures = list(tournament.fixtures.order_by("number"))

    @cached_property
    def _members(self) -> set[int]:
        return set(Membership.objects.filter(club=self.tournament.club_id).values_list("user", flat=True))

    @cached_property
    def blocks(self) -> set[frozenset[int]]:
        """Each two accounts here between which there is a block."""
        accounts = self.tournament.players.values("user")
        found = Block.objects.filter(by__in=accounts, blocked__in=accounts)
        return set(map(frozenset, found.values_list("by", "blocked")))

    def can_play(self, user: User | None) -> bool:
        if user is None or user.is_suspended:
            return False
        return self.tournament.club_id is None or user.pk in self._members

    def player_of(self, user_id: int | None) -> Player | None:
        return next((player for player in self.players if user_id and player.user_id == user_id), None)

    def fixture(self, number: int) -> Fixture:
        if not 1 <= number <= len(self.fixtures):
            raise NotFound("This tournament has no such fixture.")
        return self.fixtures[number - 1]

    @property
    def entries(self) -> dict[int, Player]:
        """Before the start: those who are entered and could play, by account, in order of entry."""
        return {p.user_id: p for p in self.players if p.user_id and self.can_play(p.user)}

    @property
    def wishes(self) -> dict[int, int | None]:
        return {user_id: player.partner_id for user_id, player in self.entries.items()}

    def line_up(self, for_the_draw: bool = False) -> list[list[Player]]:
        """The entrants that there would be if it started now.

        Blocks count only in the draw itself, or the list of entries would show them.
        """
        entries = self.entries
        if not self.has_pairs:
            return [[player] for player in entries.values()]
        pairs = partners.pairs(self.wishes, self.blocks if for_the_draw else ())
        return [[entries[user_id] for user_id in pair] for pair in pairs]

    @property
    def has_pairs(self) -> bool:
        if self.tournament.partners == Tournament.Partners.AS_ENTERED:
            return any(self.wishes.values())
        return self.tournament.partners == Tournament.Partners.FIXED

    @property
    def entrants(self) -> list[list[Player]]:
        """The people of each entrant, by its number."""
        if self.tournament.started_at is None:
            return self.line_up()
        people: dict[int, list[Player]] = {}
        for player in self.players:
            if player.entrant is not None and player.status != Player.Status.REPLACED:
                people.setdefault(player.entrant, []).append(player)
        return [people[number] for number in sorted(people)]

    @property
    def withdrawn(self) -> set[int]:
        return {n for n, people in enumerate(self.entrants) if not present(people)}

    def on_vacation(self, now: datetime) -> set[int]:
        """The entrants of whom someone's clock is stopped."""
        if not self.tournament.table_clock.vacation:
            return set()
        away = (p for p in present(self.players) if p.user and (p.user.away_until or now) > now)
        return {player.entrant for player in away if player.entrant is not None}

    @property
    def meetings(self) -> list[Meeting]:
        return [fixture.meeting for fixture in self.fixtures]

    def having(self, *statuses: str) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.status in statuses]

    def standings(self) -> list[Standing]:
        tournament = self.tournament
        is_cup = tournament.format == Tournament.Format.CUP
        count = len(self.entrants)
        return standings.standings(count, self.meetings, tournament.tie_breaks, self.withdrawn, is_cup)


def present(players: Iterable[Player]) -> list[Player]:
    return [player for player in players if player.status == Player.Status.IN]
