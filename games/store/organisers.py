"""Who organises a table, and who else may watch it. This is the only place that decides either."""

from dataclasses import dataclass

from django.db import connection
from django.db.models import Q

from accounts.sql import first_row, reader
from games.models.clubs import Club, HostedTable, Membership


@dataclass(frozen=True)
class Hosting:
    """What pages get of a `HostedTable`, whose row leads to the table's secrets."""

    kind: str
    club: Club | None
    tournament_id: str | None = None


def organises(user_id: int | None, table_id: str) -> bool:
    clubs = Membership.objects.filter(user=user_id, organiser=True).values("club")
    return user_id is not None and _is_hosted(table_id, Q(organiser=user_id) | Q(club__in=clubs))


def may_watch(user_id: int | None, table_id: str) -> bool:
    """Organisers and the club's members see a hosted table as spectators do, even if it is private."""
    clubs = Membership.objects.filter(user=user_id).values("club")
    return user_id is not None and _is_hosted(table_id, Q(organiser=user_id) | Q(club__in=clubs))


def hosting_of(table_id: str) -> Hosting | None:
    """Every table's page asks, so this is plain SQL."""
    row = first_row(
        f"SELECT hosted.kind, games_fixture.tournament_id, hosted.club_id, {reader(Club).columns} "
        "FROM games_hostedtable hosted LEFT JOIN games_club ON games_club.id = hosted.club_id "
        "LEFT JOIN games_fixture ON games_fixture.table_id = hosted.table_id WHERE hosted.table_id = %s",
        [table_id],
    )
    if row is None:
        return None
    kind, tournament_id, club_id, *club = row
    return Hosting(kind, reader(Club).read(club, connection) if club_id else None, tournament_id)


def is_hosted(table_id: str) -> bool:
    return _is_hosted(table_id, Q())


def is_competitive(table_id: str) -> bool:
    """Whether the result counts in a tournament or on a ladder."""
    return _is_hosted(table_id, ~Q(kind=HostedTable.Kind.CLUB))


def _is_hosted(table_id: str, how: Q) -> bool:
    return HostedTable.objects.filter(how, table=table_id).exists()
