"""A club's season. `SEASON_MEMBERS=24 pytest -s tests/seasons` plays it at full size."""

import os
from datetime import timedelta
from random import Random

from games.models import Entry, Seat, Table
from games.models.rulings import Ruling
from games.operations import audits
from games.services.competitions import ladders
from tests.games.services.tournaments import season
from tests.seasons import recount
from tests.seasons.club import SHORT_GAME, Club

MEMBERS = int(os.environ.get("SEASON_MEMBERS", "6"))
SEED = int(os.environ.get("SEASON_SEED", "1"))


def test_a_separate_count_agrees_with_the_standings(db, wait, time_machine, monkeypatch):
    # Ids, seeds and draws all come from `secrets`.
    rng = Random(SEED)
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("secrets.choice", rng.choice)
    monkeypatch.setattr("secrets.randbelow", rng.randrange)
    club = Club(MEMBERS, SEED, wait, tick=lambda: time_machine.shift(timedelta(seconds=1)))
    club.run(most_days=200)

    fields = [season.now(tournament) for tournament in (club.season, club.swiss)]
    for field in fields:
        assert field.tournament.status == "finished"
        standings = field.standings()
        assert {row.entrant: row.points for row in standings} == recount.points(field, club.diary)
    pairs = MEMBERS // 2
    assert len({frozenset(fixture.entrants) for fixture in fields[0].fixtures}) == pairs * (pairs - 1) // 2
    places = [place.user.username for place in ladders.places(club.club, ladders.game_of(SHORT_GAME), None)]
    assert places == recount.ladder(club.diary) != [name for name in club.diary.ladder if name in places]

    forfeits = Seat.objects.filter(left="forfeited")
    substitutions = Ruling.objects.filter(kind="substitute", incoming=club.spare).count()
    assert forfeits.exists() and substitutions and Seat.objects.filter(user=None, left="resigned").exists()
    assert not forfeits.filter(user=club.traveller, table__fixture__tournament=club.season).exists()
    assert [table.pk for table in Table.objects.all() if audits.audit(table.pk).faults] == []
    print(
        f"\n{MEMBERS} members, {club.day} days:",
        f"{len(fields[0].fixtures)} and {len(fields[1].fixtures)} fixtures,",
        f"{len(club.diary.challenges)} challenges, {Entry.objects.filter(kind='move').count()} moves,",
        f"{forfeits.count()} forfeits and {substitutions} seats substituted.",
    )
