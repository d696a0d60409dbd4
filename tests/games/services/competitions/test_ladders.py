from random import Random

import pytest
from django.core import mail

from games.domain.refusals import WrongStatus
from games.models import Table
from games.services.competitions import disputes, ladder_results, ladders, members
from games.services.people import blocks, deletion
from games.services.playing import play, vacations
from games.store import lookup
from tests.cast import make_user, move

SLUG = "suit-game"


@pytest.fixture
def people(club, wait):
    """Six people on a ladder, named a to f from the top, by their letter."""
    people = {letter: make_user(letter * 3) for letter in "abcdef"}
    for user in people.values():
        members.join(club.id, user, club.invite)
        ladders.join(club.id, SLUG, user)
    return people


@pytest.fixture
def challenge(club, people):
    return lambda one, other: ladders.challenge(club.id, SLUG, people[one], other * 3)


def order(club, offered_to=None):
    places = ladders.places(club, ladders.game_of(SLUG), offered_to)
    return "".join(place.user.username[0] for place in places if not (offered_to and place.refusal))


def test_a_winner_takes_the_place_once(club, people, challenge, wait):
    table = challenge("e", "b")
    assert challenge("e", "b") == table and Table.objects.count() == 1
    wait(seconds=5)
    assert sum("eee challenges you" in message.body for message in mail.outbox) == 1
    play.resign(table.id, people["b"])
    wait(seconds=5)
    ladder_results.settle(table.id)
    assert order(club) == "aebcdf"


def test_a_loser_stays_and_must_wait_to_try_the_same_person(club, people, challenge, wait):
    play.resign(challenge("e", "b").id, people["e"])
    # No worker has run, and the finished game already holds no slot.
    assert order(club, people["e"]) == "cd"
    wait(days=3)
    assert (order(club), order(club, people["e"])) == ("abcdef", "bcd")


@pytest.mark.parametrize("mailable", [True, False])
def test_a_defender_who_never_moves_loses_the_place(club, people, challenge, wait, mailable):
    people["b"].emailaddress_set.update(verified=mailable)
    table = challenge("c", "b")
    while (table := lookup.table(table.id)).status == "playing":
        if table.seat_of(people["c"].pk).awaits_person:
            move(table, people["c"])
        else:
            wait(hours=36)
    wait(seconds=5)
    assert order(club) == "acbdef"


def test_those_who_cannot_play_are_passed_over(club, people):
    vacations.set_vacation(people["e"], 3)
    blocks.block(people["d"], people["f"])
    assert order(club, people["f"]) == "abc"
    assert "block" not in str([p.refusal for p in ladders.places(club, ladders.game_of(SLUG), people["f"])])


def test_a_challenge_is_accepted_exactly_when_it_is_offered(club, people, challenge, settings):
    settings.KINGPOST_MAX_TABLES, rng, made = 2, Random(3), {}
    for _ in range(50):
        one, other = rng.sample("abcdef", 2)
        if table := made.pop((one, other), None):
            play.resign(table.id, people[rng.choice((one, other))])
            ladder_results.settle(table.id)
        elif other in order(club, people[one]):
            made[one, other] = challenge(one, other)
        else:
            with pytest.raises(WrongStatus):
                challenge(one, other)
    assert sorted(order(club)) == list("abcdef") and Table.objects.count() > 5


def test_voiding_gives_the_place_back(club, people, challenge, west, wait):
    table = challenge("e", "b")
    play.resign(table.id, people["b"])
    wait(seconds=5)
    for _ in range(2):
        disputes.void(table.id, west, "They agreed the result")
    assert order(club) == "abcdef"


def test_a_deleted_defender_leaves_no_gap_and_frees_the_challenger(club, people, challenge, wait):
    challenge("d", "b")
    deletion.delete_account(people["b"])
    wait(seconds=5)
    assert (order(club), order(club, people["d"])) == ("acdef", "ac")
