"""A tournament's terms in words, so that people know them before they enter."""

from django.conf import settings

from games.models import Seat, Table
from games.models.tournaments import Tournament
from games.web.common import terms
from games.web.common.terms import Term
from games.wording import tournaments as words
from rules_engine.phrases import counted

DUPLICATE = Term(
    "Duplicate",
    "Every table of a round gets the same deals. You win by doing better than others who held your cards. "
    "No table can be watched until the round's last one ends.",
)


def summary(tournament: Tournament) -> str:
    parts = [tournament.game.title, words.FORMATS[tournament.format][0], terms.pace(_table(tournament))]
    return " · ".join(parts + ["Duplicate"] * tournament.duplicate)


def all_terms(tournament: Tournament) -> list[Term]:
    table, clock = _table(tournament), tournament.table_clock
    found = [Term(*words.FORMATS[tournament.format]), _length(tournament)]
    if tournament.partners:
        found.append(Term(*words.PARTNERS[tournament.partners]))
    found += [*[DUPLICATE] * tournament.duplicate, *terms.option_terms(table)]
    late = "If your time runs out after a warning, you lose that game."
    if tournament.partners:
        late = "If your time runs out after a warning, a bot finishes that game with your partner."
    late += " If you have never moved in the tournament, you are withdrawn too."
    found += [Term(terms.pace(table), late), _vacations(tournament)]
    if clock.weekend_zone:
        found.append(Term("Weekends off", terms.weekends(clock.weekend_zone)))
    leaving = (
        "Your results stand, and you lose your other games. You also lose any game with someone you block."
    )
    if tournament.partners:
        leaving += " A partner plays on with a bot."
    return [*found, *[terms.RATED] * tournament.rated, Term("If you withdraw", leaving)]


def _length(tournament: Tournament) -> Term:
    if tournament.format == Tournament.Format.ROUND_ROBIN:
        title = f"{counted(tournament.at_once, 'game')} at a time"
        return Term(title, "The next starts by itself when you and your opponent both have room.")
    if tournament.format == Tournament.Format.CUP:
        title = f"{tournament.size} pairs" if tournament.partners else f"{tournament.size} players"
        return Term(title, "A shared win is replayed once with the seats swapped, and then decided by lot.")
    title = counted(tournament.rounds, "round") if tournament.rounds else "Rounds to suit the field"
    return Term(title, "You never meet the same opponent twice. An odd one out gets 2 points, once at most.")


def _vacations(tournament: Tournament) -> Term:
    if not tournament.table_clock.vacation:
        return Term("No vacations", "Your clock runs even while you are away, so nobody waits for you.")
    days = counted(settings.KINGPOST_VACATION_DAYS, "day")
    if tournament.format == Tournament.Format.ROUND_ROBIN:
        return Term("Vacations allowed", f"Your games wait for you, up to {days} a year. The others go on.")
    return Term("Vacations allowed", f"The whole round waits for anyone who is away, up to {days} a year.")


def _table(tournament: Tournament) -> Table:
    """An unsaved table on these terms, for the words that tables already have."""
    table = Table(
        slug=tournament.slug, rules=tournament.game.rules, options=tournament.options, clock=tournament.clock
    )
    table.all_seats = [Seat() for _ in range(tournament.seats)]
    return table
