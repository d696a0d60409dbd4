"""Moving a ladder when a challenge ends, exactly once, and moving it back if the table is voided."""

from django.db import transaction

from games.models import Table
from games.models.clubs import Club
from games.models.ladders import Challenge, Rung
from games.services.locked.change import changing


def settle(table_id: str) -> None:
    """A challenger who won takes the defender's place, and those between move down. Safe to run twice."""
    with changing(table_id) as change:
        table = change.table
        if table.status != Table.Status.FINISHED:
            return
        challenge = _locked(table)
        if challenge is None or challenge.settled_at:
            return
        challenge.settled_at = change.now
        rungs, people = _ladder(challenge)
        if challenger_won(table, challenge) and {challenge.challenger_id, challenge.defender_id} <= {*people}:
            was, goal = people.index(challenge.challenger_id), people.index(challenge.defender_id)
            challenge.climbed = max(was - goal, 0)
            _move(rungs, was, was - challenge.climbed)
        challenge.save()


def challenger_won(table: Table, challenge: Challenge) -> bool:
    """A draw keeps the places. Someone whose seat a stand-in still holds has lost, however well it played."""
    present = [seat.number for seat in table.all_seats if seat.has_person]
    winners = table.winners if len(present) == table.players else present
    return table.voided_at is None and winners == [challenge.challenger_seat]


def take_back(table: Table) -> None:
    """Moves the challenger down by the places that this table won them. The caller has locked the table."""
    with transaction.atomic():
        challenge = _locked(table)
        if challenge is None or not challenge.climbed:
            return
        rungs, people = _ladder(challenge)
        if challenge.challenger_id in people:
            place = people.index(challenge.challenger_id)
            _move(rungs, place, place + challenge.climbed)
        challenge.climbed = 0
        challenge.save()


def _locked(table: Table) -> Challenge | None:
    """The table's challenge. Whatever changes a ladder holds its club."""
    challenge = Challenge.objects.filter(table=table).first()
    if challenge is None or not Club.objects.select_for_update(no_key=True).filter(pk=challenge.club_id):
        return None
    return challenge


def _ladder(challenge: Challenge) -> tuple[list[Rung], list[int | None]]:
    ladder = Rung.objects.filter(member__club=challenge.club_id, slug=challenge.slug)
    rungs = list(ladder.select_related("member").order_by("order"))
    return rungs, [rung.member.user_id for rung in rungs]


def _move(rungs: list[Rung], start: int, end: int) -> None:
    orders = [rung.order for rung in rungs]
    rungs.insert(end, rungs.pop(start))
    moved = [(rung, order) for rung, order in zip(rungs, orders, strict=True) if rung.order != order]
    for rung, order in moved:
        rung.order = order
    Rung.objects.bulk_update([rung for rung, _ in moved], ["order"])
