"""The errors of an operation, as the schema lists them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from games.api import problems
from games.api.openapi.json_schema import Schema, SchemaBuilder
from games.domain import refusals

# A status and a typical `detail` for the codes that many routes share.
KNOWN = {
    "invalid": (400, "seats: Nobody here is called 'nort'."),
    "not_authenticated": (401, "That token is unknown, expired or revoked."),
    "forbidden": (403, "This token lacks the play scope."),
    "not_found": (404, refusals.NotFound().detail),
    "stale_prompt": (409, "The game has moved on since you last saw it, so your move was not made."),
    "not_your_turn": (409, "It is not your turn."),
    "wrong_status": (409, "This game is over."),
    "too_many_tables": (409, "You already have as many unfinished tables as this site allows."),
    "too_large": (413, "The request is too large."),
    "illegal_move": (422, "You must follow blue."),
    "throttled": (429, "That is over 600/min requests. Try again in 12 s."),
    "unavailable": (503, problems.NO_DATABASE),
    "game_missing": (503, refusals.GameMissing("High Card").detail),
    "table_damaged": (503, refusals.TableDamaged().detail),
}
HEADERS = {
    401: {"WWW-Authenticate": {"schema": {"type": "string"}, "description": "`Bearer`"}},
    429: {
        "Retry-After": {"schema": {"type": "integer"}, "description": "Seconds to wait.", "required": True}
    },
    503: {"Retry-After": {"schema": {"type": "integer"}, "description": "Seconds to wait."}},
}


def responses(
    shapes: SchemaBuilder, codes: Iterable[str], declared: Iterable[type[refusals.Refusal]]
) -> dict[str, Schema]:
    errors = {code: KNOWN[code] for code in codes}
    for refusal in declared:
        errors[refusal.code] = KNOWN.get(refusal.code) or (refusal.status, refusal.__doc__ or refusal.code)
    examples: dict[int, dict[str, Any]] = defaultdict(dict)
    for code, (status, detail) in errors.items():
        more = {"field": "seats"} if code == "invalid" else {}
        examples[status][code] = {"value": problems.body(status, code, detail) | more}
    return {str(status): _response(shapes, status, examples[status]) for status in sorted(examples)}


def _response(shapes: SchemaBuilder, status: int, examples: dict[str, Any]) -> Schema:
    return {
        "description": " or ".join(f"`{code}`" for code in examples),
        "content": {problems.MEDIA_TYPE: {"schema": shapes.of(problems.Problem), "examples": examples}},
    } | ({"headers": HEADERS[status]} if status in HEADERS else {})
