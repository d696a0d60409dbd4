"""Who organises a table, and who else may watch it. This is the only place that decides either."""

from dataclasses import dataclass

from django.db.models import F, Q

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
    rows = HostedTable.objects.filter(table=table_id).annotate(tournament=F("table__fixture__tournament"))
    row = rows.select_related("club").first()
    return Hosting(row.kind, row.club, row.tournament) if row else None


def is_hosted(table_id: str) -> bool:
    return _is_hosted(table_id, Q())


def is_competitive(table_id: str) -> bool:
    """Whether the result counts in a tournament or on a ladder."""
    return _is_hosted(table_id, ~Q(kind=HostedTable.Kind.CLUB))


def _is_hosted(table_id: str, how: Q) -> bool:
    return HostedTable.objects.filter(how, table=table_id).exists()
