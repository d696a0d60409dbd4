import pytest

from tests.cast import start_table
from tests.mail.post import letters


@pytest.fixture
def replies_on(settings):
    settings.KINGPOST_REPLY_ADDRESS = "play@example.org"


@pytest.fixture
def turn(replies_on, wait, north, east):
    """A Suit Game that has just begun, and north's turn mail."""
    table = start_table("suit-game", north, east)
    wait(minutes=5)
    return table, letters(north)[0]
