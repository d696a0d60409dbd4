"""How long a game may be, where the new-table form offers a choice, and how many days each choice takes."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules_engine import registry
from rules_engine.protocol import AnyGame, Option, Options


@dataclass(frozen=True)
class Length:
    key: str
    title: str
    help: str
    slug: str
    options: Options
    # By seats and then by people, who each look in twice a day. `python -m benchmarks.visits` prints these.
    days: Mapping[int, Mapping[int, int]]

    @property
    def game(self) -> AnyGame:
        return registry.find(self.slug)

    def estimate(self, players: int, people: int) -> str:
        days = self.days[players].get(people)
        if days is None:
            return "As quick as you are, since bots answer at once"
        # A game's length varies by a quarter either way, so a long one is given no finer than this.
        shown = days if days < 14 else 5 * round(days / 5)
        return f"About {shown} days for {people} people"


@dataclass(frozen=True)
class Lengths:
    offered: tuple[Length, ...]
    # What is recommended when two or more people sit, and to one person with bots.
    with_people: str
    alone: str

    def recommended(self, people: int) -> str:
        return self.with_people if people > 1 else self.alone

    def find(self, key: str | None) -> Length | None:
        return next((length for length in self.offered if length.key == key), None)

    @property
    def other_options(self) -> tuple[Option, ...]:
        """The options of all these games, less those that a length decides."""
        decided = {name for length in self.offered for name in length.options}
        options = {option.name: option for length in self.offered for option in length.game.options}
        return tuple(option for name, option in options.items() if name not in decided)


_MATCH, _GAME = "four-kingdoms-match", "four-kingdoms"
FOUR_KINGDOMS = Lengths(
    (
        Length(
            "match",
            "Match",
            "Each seat deals three times, and all the rounds are played side by side.",
            _MATCH,
            {"laps": "3"},
            {4: {4: 9, 3: 7, 2: 4}, 3: {3: 9, 2: 6}},
        ),
        Length(
            "two-laps",
            "Match of two laps",
            "A third fewer moves at each visit.",
            _MATCH,
            {"laps": "2"},
            {4: {4: 9, 3: 7, 2: 4}, 3: {3: 9, 2: 6}},
        ),
        Length(
            "one-lap",
            "Match of one lap",
            "The fewest moves, and the most luck.",
            _MATCH,
            {"laps": "1"},
            {4: {4: 8, 3: 6, 2: 4}, 3: {3: 9, 2: 6}},
        ),
        Length(
            "five-gold",
            "Game to 5 gold",
            "Half of the printed game.",
            _GAME,
            {"gold": "5"},
            {4: {4: 43, 3: 32, 2: 21}, 3: {3: 58, 2: 38}},
        ),
        Length(
            "ten-gold",
            "Game to 10 gold",
            "The printed game, one round after another.",
            _GAME,
            {"gold": "10"},
            {4: {4: 91, 3: 68, 2: 45}, 3: {3: 133, 2: 88}},
        ),
    ),
    with_people="match",
    alone="ten-gold",
)


def of(game: AnyGame) -> Lengths | None:
    return FOUR_KINGDOMS if any(length.slug == game.slug for length in FOUR_KINGDOMS.offered) else None
