"""Why a hint or a review prefers a move. Rows store what the search measured, and this words it."""

from collections.abc import Callable
from typing import Any

from rules_engine.protocol import AnyGame, Evidence


def reason(game: AnyGame, stored: dict[str, Any] | None, move: str, label: Callable[[str], str]) -> str:
    """The sentence for stored evidence about `move`, or "" if there is none."""
    if not stored or game.explainer is None:
        return ""
    evidence = Evidence(**stored)
    sentence = game.explainer.sentences.get(evidence.code, "")
    return sentence.format(move=label(move), other=label(evidence.other), **evidence.numbers)
