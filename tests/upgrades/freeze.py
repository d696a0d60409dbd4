"""Adds this version's fixtures: python -m tests.upgrades.freeze [NAME]. Run it once for each release.

A fixture that exists is never made again: it stands for what people have stored.
"""

import gzip
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib import metadata
from pathlib import Path

from tests.harness.environment import ROOT
from tests.harness.site import Site

RELEASES = Path(__file__).with_name("releases")
# A backup holds its site's key, and this one is published.
NO_SECRET = "this-key-belongs-to-a-test-fixture-and-protects-nothing"
# Some answers hold links, so a fixture is made and opened at the same address.
SITE_URL = "http://127.0.0.1:8000"


def in_site(site, function, *arguments):
    """Calls a function of `club.py` inside the site, and gives what it returns."""
    code = f"import json, tests.upgrades.club as c; print(json.dumps(c.{function}(*{arguments!r})))"
    return json.loads(site.command("shell", "--no-imports", "-c", code).stdout.splitlines()[-1])


def main():
    folder = RELEASES / (sys.argv[1] if sys.argv[1:] else metadata.version("kingpost"))
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "docs" / "openapi.json", folder)
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(scratch, PYTHONPATH=ROOT, KINGPOST_SECRET_KEY=NO_SECRET, KINGPOST_SITE_URL=SITE_URL)
        site.env["KINGPOST_WEBHOOK_ALLOW_PRIVATE"] = "true"
        site.command("migrate")
        for slug, record in in_site(site, "found").items():
            (folder / f"{slug}.record.json").write_text(json.dumps(record) + "\n")
        member = in_site(site, "furnish")
        member["answers"] = in_site(site, "answers", member["token"], member.pop("paths"))
        (folder / "member.json").write_text(json.dumps(member) + "\n")
        (folder / "shown.json").write_text(json.dumps(in_site(site, "shown")) + "\n")
        names = json.dumps(in_site(site, "python_names"), indent=0)
        (folder / "python-names.json").write_text(names + "\n")
        site.command("backup", folder / "site.backup")
        with closing(sqlite3.connect(site.data_dir / "kingpost.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [f"{scratch}/copy"])
        (folder / "kingpost.sqlite3.gz").write_bytes(
            gzip.compress(Path(scratch, "copy").read_bytes(), mtime=0)
        )
        del site.env["KINGPOST_WEBHOOK_ALLOW_PRIVATE"]
        (folder / "finished.json").write_text(json.dumps(in_site(site, "finish")) + "\n")


if __name__ == "__main__":
    main()
