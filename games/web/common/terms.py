"""The terms that a table is played on, in words: its options, clock, seating and visibility."""

from dataclasses import dataclass
from datetime import timedelta

from games.domain.clock import Clock
from games.models import Table
from games.models.redacted import AnyTable
from games.services.locked.turns import running_clock
from games.store.organisers import Hosting
from games.web.common.catalogue import value_label
from rules_engine import phrases


@dataclass(frozen=True)
class Term:
    title: str
    help: str = ""


ON_TIMEOUT: dict[str, Term] = {
    Table.OnTimeout.BOT: Term("A bot stands in", "It plays the late turn, and the game goes on."),
    Table.OnTimeout.FORFEIT: Term("The seat forfeits", "The late player loses, but only if warned by mail."),
}
SEATING: dict[str, Term] = {
    Table.Seating.RANDOM: Term(
        "Random seating", "Places are drawn at the start. Any partners stay together."
    ),
    Table.Seating.LISTED: Term("Seating as listed", "Everyone sits in the order shown."),
}
VISIBILITY: dict[str, Term] = {
    Table.Visibility.PRIVATE: Term("Private", "Only for those who are invited or have the link."),
    Table.Visibility.PUBLIC: Term("Public", "Listed in the lobby. Anyone may take an open seat, or watch."),
}
FOR_CLUB = Term("Club table", "The club's members can watch, and take an open seat.")
ORGANISED = Term("Organised", "An organiser can settle a dispute here, and sees no hidden card.")
RATED = Term("Rated", "The result changes the players' ratings. No hints, and no guests.")


def span(length: timedelta) -> str:
    return phrases.span(max(int(length.total_seconds()), 0))


def weekends(zone: str) -> str:
    return f"Clocks stop on Saturday and Sunday ({zone.replace('_', ' ')})."


def pace(table: AnyTable) -> str:
    clock = running_clock(table)
    if clock is None:
        return "No clock"
    first = span(clock.first_allowance)
    if clock.increment and clock.cap:
        return f"{first} + {phrases.span(clock.increment)} a turn, up to {phrases.span(clock.cap)}"
    return f"{first} a move"


def _pause_terms(clock: Clock | None) -> list[Term]:
    """Only what differs from the usual."""
    found = []
    if clock and clock.weekend_zone:
        found.append(Term("Weekends off", weekends(clock.weekend_zone)))
    if clock and not clock.vacation:
        found.append(Term("No vacations", "A player's clock runs even while they are away."))
    return found


def option_terms(table: AnyTable) -> list[Term]:
    """The table's options, leaving out those that are switched off, or that play as the game always did."""
    return [
        Term(option.title if value is True else f"{option.title}: {value_label(value).lower()}", option.help)
        for option in table.game.options
        if (value := table.options.get(option.name, option.default)) is not False
        and not (option.added_later and value == option.default)
    ]


def summary(table: AnyTable) -> str:
    """The terms on one line of a list."""
    rest = [*_pause_terms(running_clock(table)), *[RATED] * table.rated, *option_terms(table)]
    return " · ".join([pace(table), *(term.title for term in rest)])


def all_terms(table: AnyTable, hosting: Hosting | None = None) -> list[Term]:
    late = ON_TIMEOUT[table.on_timeout]
    clock_help = (
        f"When time runs out, {late.title.lower()}. {late.help}"
        if running_clock(table)
        else "Nobody runs out of time."
    )
    return [
        *option_terms(table),
        Term(pace(table), clock_help),
        *_pause_terms(running_clock(table)),
        *[RATED] * table.rated,
        SEATING[table.seating],
        *_audience(table, hosting),
    ]


def _audience(table: AnyTable, hosting: Hosting | None) -> list[Term]:
    if hosting is None:
        return [VISIBILITY[table.visibility]]
    in_club = hosting.club and table.visibility == Table.Visibility.PRIVATE
    return [FOR_CLUB if in_club else VISIBILITY[table.visibility], ORGANISED]
