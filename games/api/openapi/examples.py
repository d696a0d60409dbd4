"""The schema's examples. The real code builds them, without a database, so they cannot go out of date."""

import json
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from rest_framework.renderers import JSONRenderer

from accounts.models import User
from games.api import representations
from games.api.openapi import titles
from games.domain import clock
from games.domain.table_events import TableStarted
from games.models import Seat, Table
from games.perspective import Event, HistoryStep, Perspective
from rules_engine import chance, codec, referee, registry
from rules_engine.protocol import AnyGame
from rules_engine.referee import Position

TABLE_ID = "k7m2xq9fw4hbz3ne"
NAMES = ("north", "east", "south", "west")
OPENED = datetime(2030, 1, 7, 9, tzinfo=UTC)


class _Unsaved(Perspective):
    def __init__(self, table: Table, user_id: int | None, position: Position) -> None:
        super().__init__(table, user_id)
        self._position = position


def by_component() -> dict[str, Any]:
    views = {
        titles.component(game, "View"): codec.encode(_opening(game).view(0)) for game in registry.versions()
    }
    table = representations.table(_seen(registry.games()[0]))
    table["url"] = f"https://games.example.org/tables/{TABLE_ID}/"
    began = TableStarted()
    event = Event(codec.type_name(TableStarted), began.narrate(NAMES[:2]), codec.encode(began), private=False)
    step = representations.step(HistoryStep(1, OPENED, None, "site", (event,)))
    plain: dict[str, Any] = json.loads(JSONRenderer().render(views | {"Table": table, "Step": step}))
    return plain


def _opening(game: AnyGame) -> Position:
    return referee.start(game, game.seat_counts[0], {}, chance.RandomChance(Random(1))).position


def _seen(game: AnyGame) -> Perspective:
    """A table that has just started, as a seat that must move sees it."""
    position = _opening(game)
    players, first = position.players, position.waiting_on[0]
    table = Table(
        id=TABLE_ID,
        invite=TABLE_ID[::-1],
        seed="00" * 32,
        creator_id=1,
        slug=game.slug,
        rules=game.rules,
        players=players,
        options=referee.settle_options(game, players, {}),
        clock=clock.DEFAULT_CLOCK.stored(),
        status=Table.Status.PLAYING,
        created_at=OPENED,
        started_at=OPENED,
        scores=list(position.scores),
        steps_shown=[1] * (players + 1),
    )
    table.all_seats = [
        Seat(table=table, number=n, status=Seat.Status.TAKEN, user=User(pk=n + 1, username=NAMES[n]))
        for n in range(players)
    ]
    mine = table.all_seats[first]
    mine.awaited, mine.deadline = True, OPENED + timedelta(seconds=clock.DEFAULT_SECONDS)
    return _Unsaved(table, mine.user_id, position)
