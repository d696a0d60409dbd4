"""Playing the daily deals in tests. Time starts on the Monday of the `wait` fixture."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from games.models import Table
from games.services.opening import daily
from games.services.playing import bots, play
from games.store import lookup
from rules_engine import rounds
from rules_engine.titles.four_kingdoms import match
from tests.cast import seen_by

MONDAY, SUNDAY = date(2030, 1, 7), date(2030, 1, 6)


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    """No search. Every choice depends on the generator that the bot is given."""
    for level in ("normal", "hard"):
        monkeypatch.setitem(match.GAME.bots, level, lambda view, moves, rng: rng.choice(moves))


def first_legal(moves):
    return moves[0]


def last_legal(moves):
    return moves[-1]


def play_rounds(user, day, numbers, choose=first_legal):
    """Plays these rounds to their ends, one after another."""
    table, _ = daily.table_for(user, day)
    bots.play_bots(table.id)
    for number in numbers:
        while number in (seen := seen_by(table, user)).my_rounds:
            moves = rounds.moves_in(number, [choice.move for choice in seen.choices])
            play.make_move(table.id, user, choose(moves), seen.prompt)
            bots.play_bots(table.id)
    return lookup.table(table.id)


def with_results(user, day, margins, ago=timedelta()):
    """A table whose rounds are written down as finished, without being played."""
    table, _ = daily.table_for(user, day)
    results = {
        str(number): {"scores": [max(gold, 0), max(-gold, 0)] * 2, "at": (timezone.now() - ago).isoformat()}
        for number, gold in enumerate(margins, 1)
    }
    Table.objects.filter(pk=table.id).update(round_results=results)
    return table
