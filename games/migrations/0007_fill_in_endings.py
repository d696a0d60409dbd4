"""Turns the sentences that 0.1.0 stored into codes, and copies each change of rating to its seats."""

import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery

EARLY_ENDS = {
    "The other side left the game.": "left",
    "Both sides ran out of time together.": "both_forfeited",
    "Everyone had gone, so the table was closed.": "closed",
}
CODES = EARLY_ENDS | {
    "It did not start within 14 days.": "expired",
    "The best score among those who stayed wins.": "best_who_stayed",
    "The first team to reach 10 gold wins.": "team_gold",
    "The first to lead alone with 10 gold or more wins.": "gold",
    "The other side went over 45 points.": "went_over",
    "The first to capture 40 points wins.": "points",
    "After 40 turns without a capture, the higher score wins.": "quiet",
    "After 40 turns without a capture, the scores were level.": "quiet_level",
    "The other side rolled a number with no card left.": "no_card",
    "The first to reach 50 Kingdom Points wins.": "kingdom_points",
    "The last kingdom standing wins.": "last_alive",
    "The last kingdoms fell together.": "fell_together",
    "After 200 turns, most Kingdom Points wins, then most Health Points.": "turn_limit",
    "Most cards after thirteen tricks wins.": "most_cards",
    "The leaders were level on cards after thirteen tricks.": "level",
}


def store_codes(apps: Apps, schema_editor: object) -> None:
    tables = apps.get_model("games", "Table").objects
    for pk in list(tables.filter(ending__in=list(EARLY_ENDS)).values_list("pk", flat=True)):
        table = tables.filter(pk=pk)
        table.update(snapshot=with_code(table.values_list("snapshot", flat=True).get()))
    for sentence, code in CODES.items():
        tables.filter(ending=sentence).update(ending=code)


def with_code(snapshot: str) -> str:
    try:
        data = json.loads(snapshot)
        end = data["early_end"]
        data["early_end"] = {"winners": end["winners"], "code": EARLY_ENDS[end["reason"]]}
    except (ValueError, LookupError, TypeError):
        # The log rebuilds an empty snapshot.
        return ""
    return json.dumps(data, separators=(",", ":"))


def copy_rating_changes(apps: Apps, schema_editor: object) -> None:
    changes = apps.get_model("games", "RatingChange").objects.filter(table=OuterRef("table"))
    seats = apps.get_model("games", "Seat").objects.filter(table__rated=True)
    of_person = changes.filter(rating__user=OuterRef("user"))
    of_bot = changes.filter(rating__bot=OuterRef("bot"))
    seats.filter(user__isnull=False).update(rating_gained=Subquery(of_person.values("gained")[:1]))
    seats.exclude(bot="").update(rating_gained=Subquery(of_bot.values("gained")[:1]))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_ending_codes")]

    operations = [migrations.RunPython(store_codes), migrations.RunPython(copy_rating_changes)]
