"""How a board shows who sits in a seat: a portrait, a name, and a bot's level."""

from dataclasses import dataclass

from django.utils.html import format_html

from games.models.redacted import AnySeat
from games.web.common import portraits

# A longer name is set smaller, so that it wraps into few lines.
SHORT_NAME = 12


@dataclass(frozen=True)
class Player:
    name: str
    portrait: str
    # Empty for a person.
    level: str = ""

    @classmethod
    def of(cls, seat: AnySeat) -> "Player":
        return cls(seat.name, portraits.of_seat(seat), seat.bot)

    @classmethod
    def named(cls, name: str) -> "Player":
        return cls(name, portraits.of_person(name, ""))

    @property
    def label(self) -> str:
        level = self.level and format_html(
            ' <small class="level">{}<span class="visually-hidden"> bot</span></small>', self.level
        )
        size = " long" if len(self.name) > SHORT_NAME else ""
        return format_html('<b class="player-name{}">{}{}</b>', size, self.name, level)
