"""Someone who is put out of a seat is told, and learns nothing more of the table."""

import pytest

from games.services.opening import lobby
from games.services.opening.plans import SeatPlan
from games.services.people import blocks
from tests.cast import open_table


@pytest.fixture
def table(wait, north, east, mailoutbox):
    table = lobby.join(open_table("suit-game", north, east, None).id, east)
    wait(minutes=1)
    mailoutbox.clear()
    return table


@pytest.mark.parametrize("blocked", [False, True])
def test_one_mail_tells_of_it_and_names_nobody(table, wait, north, east, south, mailoutbox, blocked):
    if blocked:
        blocks.block(north, east)
    for _ in range(2):
        lobby.fill_seat(table.id, north, 1, SeatPlan())
    lobby.fill_seat(table.id, north, 1, SeatPlan(user="south"))
    wait(minutes=1)
    [letter] = [letter for letter in mailoutbox if letter.to == [east.email]]
    assert letter.subject == "You no longer have a seat"
    assert "You no longer have your seat at a " in letter.body
    assert not any(word in letter.body for word in ("south", table.id))


def test_nothing_is_mailed_to_someone_who_is_already_back(table, wait, north, east, mailoutbox):
    lobby.fill_seat(table.id, north, 1, SeatPlan())
    lobby.join(table.id, east, invite=table.invite)
    wait(minutes=1)
    assert not mailoutbox
