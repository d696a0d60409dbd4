"""What every release stored must open whole in this version. Never remake a fixture to pass these."""

import gzip
import json

import pytest

from rules_engine import records
from tests.upgrades.freeze import RELEASES, ROOT, SITE_URL, in_site

FOLDERS = sorted(RELEASES.iterdir())
each_release = pytest.mark.parametrize("release", FOLDERS, ids=lambda folder: folder.name)


def holds(now, then):
    """A later version may add fields, but keeps every old one."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


@each_release
def test_its_records_replay_to_the_same_end(release):
    paths = list(release.glob("*.record.json"))
    assert len(paths) >= 5
    for path in paths:
        *_, last = records.transitions(records.read(path.read_bytes()))
        assert list(last.position.winners) == json.loads(path.read_text())["expected_winners"]


@each_release
def test_its_tables_migrate_open_notify_and_finish(release, stack, make_site):
    site = make_site(brand_new=True, **stack, PYTHONPATH=ROOT, KINGPOST_SITE_URL=SITE_URL)
    if "DATABASE_URL" in stack:
        site.command("restore", release / "site.backup", "--nothing-lost")
    else:
        site.data_dir.mkdir()
        database = gzip.decompress((release / "kingpost.sqlite3.gz").read_bytes())
        (site.data_dir / "kingpost.sqlite3").write_bytes(database)
    site.command("migrate")
    assert holds(in_site(site, "shown"), json.loads((release / "shown.json").read_text()))
    # The first fixture was made before members' other belongings were frozen.
    for path in release.glob("member.json"):
        member = json.loads(path.read_text())
        assert holds(in_site(site, "answers", member["token"], list(member["answers"])), member["answers"])
    # The fixtures of 0.1.0 have one running table of each game, each between two people.
    expected = next(
        (json.loads(f.read_text()) for f in release.glob("finished.json")), [["finished"] * 5, 10]
    )
    assert in_site(site, "finish") == expected and set(expected[0]) == {"finished"}
    site.command("verify")
