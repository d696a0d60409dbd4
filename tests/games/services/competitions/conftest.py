import pytest

from games.services.competitions import clubs, members


@pytest.fixture
def club(north, east, south, west):
    """West organises it, and the other three are members."""
    club = clubs.create(west, "Tuesday Club")
    for user in (north, east, south):
        members.join(club.id, user, club.invite)
    return club
