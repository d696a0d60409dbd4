"""Two tables that differ only in secrets look the same on every channel."""

import re
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.core import mail
from django.db import transaction
from django.test import Client

from games.models import Notice, Table
from games.services.locked import log
from games.services.playing import queues
from rules_engine.chance import SeededChance
from tests.cast import move, seen_by, start_table, work
from tests.games.api.client import Api

START = datetime(2030, 1, 7, tzinfo=UTC)


class Swapping(SeededChance):
    """Shuffles as usual, then swaps the cards at two places."""

    places = (0, 0)
    # How many of one step's decks are altered. A match shuffles them all at its start.
    decks = 99

    def deck(self, cards):
        deck, (a, b) = list(super().deck(cards)), self.places
        if sum(line.startswith("deck") for line in self.lines) <= self.decks:
            deck[a], deck[b] = deck[b], deck[a]
        self.lines[-1] = " ".join(["deck", *deck])
        return tuple(deck)


@pytest.fixture
def shown(time_machine):
    """All that `viewer` is shown of the table that `story` makes. The table is then undone."""

    def shown(viewer, story, swap=(0, 0)):
        time_machine.move_to(START, tick=False)
        mail.outbox.clear()
        with (
            transaction.atomic(),
            mock.patch.object(Swapping, "places", swap),
            mock.patch.object(log.chance, "SeededChance", Swapping),
            mock.patch("games.models.tables.CODE_LETTERS", "a"),
        ):
            table = story()
            time_machine.move_to(START + timedelta(hours=1), tick=False)
            work()
            channels = everything_for(viewer, table)
            transaction.set_rollback(True)
        return channels

    return shown


def everything_for(viewer, table):
    api, browser = Api(viewer), Client()
    browser.force_login(viewer)
    channels = {}
    for path in (
        "tables/",
        "tables/?turn=mine",
        f"tables/{table.id}/",
        f"tables/{table.id}/history/",
        f"tables/{table.id}/events/",
        f"tables/{table.id}/position/",
    ):
        answer = api.get(path)
        channels[path] = (answer.json(), answer["ETag"])
    each_round = [f"{table.get_absolute_url()}?round={one.number}" for one in seen_by(table, viewer).rounds]
    for path in ("/", table.get_absolute_url(), *each_round):
        page = browser.get(path)
        assert page.status_code == 200
        channels[path] = re.sub(r"\b\w{64}\b", "CSRF", page.text)
    notices = Notice.objects.filter(user=viewer).order_by("pk")
    channels["notices"] = list(notices.values_list("kind", "turn", "created_at"))
    channels["mail"] = [
        (letter.subject, letter.body, getattr(letter, "alternatives", None))
        for letter in mail.outbox
        if letter.to == [viewer.email]
    ]
    return channels


@pytest.fixture
def four(north, east, south, west):
    def start(**options):
        table = start_table("four-kingdoms", north, east, south, west, options=options, visibility="public")
        dealer = seen_by(table, None).view.dealer
        # The first speaker, and round to the dealer.
        return table, [table.all_seats[(dealer + step) % 4].user for step in (1, 2, 3, 4)]

    with transaction.atomic():
        start.order = start()[1]
        transaction.set_rollback(True)
    return start


@pytest.mark.parametrize("who", ["opponent", "partner", "spectator"])
def test_a_dealt_card_shows_only_to_its_holder(shown, four, stranger, who):
    first, second, _, dealer = four.order
    viewer = {"opponent": first, "partner": dealer, "spectator": stranger}[who]

    def story():
        return four()[0]

    # The second speaker's first card changes places with the bottom of the deck.
    assert shown(viewer, story) == shown(viewer, story, swap=(1, 24))
    assert shown(second, story) != shown(second, story, swap=(1, 24))


@pytest.mark.parametrize("who", ["opponent", "partner", "spectator"])
def test_a_match_s_cards_and_queues_show_only_to_their_player(shown, north, east, south, west, stranger, who):
    viewer = {"opponent": east, "partner": north, "spectator": stranger}[who]

    def story(queued=()):
        table = start_table(
            "four-kingdoms-match", north, east, south, west, options={"laps": "1"}, visibility="public"
        )
        queues.set_queue(table.id, south, queued)
        return move(table, south, "round 2 pass")

    # South's first card of round 1 changes places with the bottom of that round's deck.
    with mock.patch.object(Swapping, "decks", 1):
        assert shown(viewer, story) == shown(viewer, lambda: story(["round 3 pass"]), swap=(1, 24))
        assert shown(south, story) != shown(south, story, swap=(1, 24))


@pytest.mark.parametrize("who", ["opponent", "spectator"])
def test_a_theft_shows_only_to_the_thieves(shown, four, stranger, time_machine, who):
    first, second, _, dealer = four.order
    viewer = {"opponent": first, "spectator": stranger}[who]

    def story(steal):
        table, _ = four(thief=True)
        time_machine.shift(timedelta(minutes=1))
        if steal:
            move(table, dealer, "steal")
        for user in four.order:
            move(table, user, "pass")
        return table

    assert shown(viewer, lambda: story(False)) == shown(viewer, lambda: story(True))
    assert shown(second, lambda: story(False)) != shown(second, lambda: story(True))


def test_a_theft_touches_no_clock(four, time_machine):
    table, (first, *_) = four(thief=True)
    deadline = seen_by(table, first).deadline
    time_machine.move_to(deadline - timedelta(hours=1))
    move(table, first, "watch")
    assert (seen_by(table, first).deadline, Notice.objects.filter(kind="your_turn").count()) == (deadline, 1)


def test_a_drawn_card_shows_only_to_the_drawer(shown, north, east):
    def story():
        table = start_table("kingdom-battle", north, east)
        move(table, north, "draw deck")
        return move(table, north, "pass")

    assert shown(east, story) == shown(east, story, swap=(11, 40))
    assert shown(north, story) != shown(north, story, swap=(11, 40))


def test_a_sealed_choice_shows_only_to_the_chooser(shown, north, east):
    def story(card):
        return lambda: move(start_table("suit-game", north, east), north, f"play {card}")

    assert shown(east, story("5")) == shown(east, story("K"))
    assert shown(north, story("5")) != shown(north, story("K"))


def test_the_seed_is_shown_to_nobody_during_play(shown, north, east):
    seeds = []

    def story():
        table = start_table("kingdom-battle", north, east, seed=0xABCDEF123456)
        seeds.append(Table.objects.get().seed)
        return table

    assert "abcdef123456" not in repr(shown(north, story))
    assert seeds[0].endswith("abcdef123456")


def test_a_queue_shows_only_to_its_player(shown, north, east):
    def story(queued):
        table = start_table("suit-game", north, east)
        move(table, north, "play 5")
        return queues.set_queue(table.id, north, queued)

    assert shown(east, lambda: story([])) == shown(east, lambda: story(["play K"]))
    assert shown(north, lambda: story([])) != shown(north, lambda: story(["play K"]))
