"""What a release stored does not depend on today's wording."""

import gzip
import json
from importlib import import_module

from games.models import Table
from games.operations import audits
from games.services.playing import play
from games.store import lookup
from tests.cast import seen_by, start_table
from tests.upgrades.freeze import RELEASES, ROOT

REWORD_AND_VERIFY = """
import json
from django.core.management import call_command
from games.models import Seat, Table
from games.perspective import Perspective
from rules_engine import referee, registry
from rules_engine.protocol import Reason

for reasons in (referee.REASONS, *(game.reasons for game in registry.games())):
    reasons.update(dict.fromkeys(reasons, Reason("In other words.")))
call_command("verify")
ends = [Perspective(table, None).latest(1)[0].events[-1] for table in Table.objects.filter(status="finished")]
rated = Seat.objects.filter(table__rated=True, table__status="finished")
print(json.dumps([[end.data["reason"] for end in ends], list(rated.values_list("rating_gained", flat=True))]))
"""


def test_the_tables_of_0_1_0_verify_after_every_ending_is_reworded(make_site):
    site = make_site(brand_new=True, PYTHONPATH=ROOT)
    site.data_dir.mkdir()
    database = gzip.decompress((RELEASES / "0.1.0-final" / "kingpost.sqlite3.gz").read_bytes())
    (site.data_dir / "kingpost.sqlite3").write_bytes(database)
    site.command("migrate")
    printed = site.command("shell", "--no-imports", "-c", REWORD_AND_VERIFY).stdout
    reasons, gains = json.loads(printed.splitlines()[-1])
    assert len(reasons) >= 5
    assert set(reasons) == {"In other words."}
    assert gains and None not in gains


def test_a_resigned_table_as_0_1_0_stored_it_is_migrated_and_verifies(north, east):
    table = play.resign(start_table("jocasta", north, east).id, north)
    old = {"winners": [1], "reason": "The other side left the game."}
    last = table.entries.latest("number")
    last.events[-1]["data"] = old
    last.save()
    Table.objects.update(
        ending=old["reason"], snapshot=json.dumps(json.loads(table.snapshot) | {"early_end": old})
    )
    import_module("games.migrations.0007_fill_in_endings").store_codes(Table._meta.apps, None)
    assert lookup.table(table.id).snapshot == table.snapshot
    assert audits.audit(table.id).faults == ()
    assert seen_by(table, north).ending.text == "east won. You resigned."
