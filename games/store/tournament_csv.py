"""A tournament's standings, for a spreadsheet."""

import csv
import io
import re

from games.store.tournament_overview import Overview
from games.wording.tournaments import TIE_BREAKS

# What a spreadsheet would turn into a formula, a number, a truth value or a date, such as "-a1" or "mar-1".
_NOT_TEXT = re.compile(
    r"[\W\d_]|(true|false|inf|infinity|nan)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]?\d",
    re.I,
)


def standings(overview: Overview) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    titles = [TIE_BREAKS[kind][0] for kind in overview.tournament.tie_breaks]
    writer.writerow(["Place", "Players", "Points", "Games", *titles, "Withdrawn"])
    for row in overview.rows:
        one = row.standing
        figures = [one.points, one.counted, *(f"{value:g}" for value in one.tie_breaks)]
        writer.writerow([one.place, as_text(row.name), *figures, "yes" if row.withdrawn else "no"])
    return out.getvalue()


def as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name
