"""Whole games, worked out ahead, so that a timed client has only moves to send."""

import json
from dataclasses import dataclass
from functools import cache
from random import Random

from django.db import transaction

from accounts import tokens
from accounts.models import User
from games.perspective import Perspective
from games.services.playing import play
from tests.cast import make_user, start_table


@dataclass(frozen=True)
class Call:
    path: str
    token: str
    body: bytes


@cache
def token_of(user: User) -> str:
    return tokens.issue(user, "benchmark")[1]


def people(group: str, count: int = 4) -> list[User]:
    return [make_user(f"{group}-{seat}") for seat in range(count)]


def scripted_game(
    users: list[User], seed: int, most: int = 10_000, game: str = "four-kingdoms"
) -> list[Call]:
    """Start a table, and return the calls that play it at random. They come from a rolled-back trial run."""
    table, rng = start_table(game, *users, seed=seed), Random(seed)
    secrets = {user: token_of(user) for user in users}
    calls: list[Call] = []
    with transaction.atomic():
        while table.status == "playing" and len(calls) < most:
            user = next(seat.user for seat in table.all_seats if seat.awaited)
            seen = Perspective(table, user.pk)
            body = {"move": rng.choice(seen.choices).move, "prompt": seen.prompt}
            calls.append(Call(f"/api/v1/tables/{table.id}/moves/", secrets[user], json.dumps(body).encode()))
            table = play.make_move(table.id, user, body["move"], body["prompt"])
        transaction.set_rollback(True)
    return calls
