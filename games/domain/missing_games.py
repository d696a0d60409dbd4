"""What takes the place of a stored game whose package has been removed, or fails to load."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NoReturn

from games.domain.refusals import GameMissing
from rules_engine import referee, registry
from rules_engine.errors import SetupError
from rules_engine.protocol import AnyGame, Game, Reason, Wording


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class MissingGame(Game[Any, Any]):
    """It has a title, so that lists and mail can name it. Anything that needs its rules is refused."""

    # For templates.
    missing: bool = True


class _AnyEnding(dict[str, Reason]):
    """Gives one plain sentence for any ending that only the missing game could explain."""

    def get(self, code: str, default: Any = None) -> Any:
        return None if code in referee.REASONS or " " in code else Reason("The game ended by its own rules.")


def game_of(slug: str, rules: int | None = None) -> AnyGame:
    try:
        return registry.find(slug, rules)
    except SetupError:
        return _missing(slug, rules or 1)


def is_missing(game: AnyGame) -> bool:
    return isinstance(game, MissingGame)


def require_installed(game: AnyGame) -> None:
    if is_missing(game):
        raise GameMissing(game.title)


@cache
def _missing(slug: str, rules: int) -> MissingGame:
    title = slug.replace("-", " ").title()

    def refuse(*arguments: object) -> NoReturn:
        raise GameMissing(title)

    return MissingGame(
        slug=slug,
        title=title,
        blurb="",
        rules=rules,
        seat_counts=(2, 3, 4),
        score_unit="score",
        state_type=object,
        view_type=object,
        event_types=(),
        start=refuse,
        waiting_on=refuse,
        legal_moves=refuse,
        apply=refuse,
        scores=refuse,
        outcome=refuse,
        view=refuse,
        imagine=refuse,
        reasons=_AnyEnding(),
        wording=Wording(label=refuse, why_not=refuse, narrate=refuse, describe=refuse),
    )
