"""A first start spends seconds on migrations and static files. One site does that, and the others copy it."""

import shutil
import subprocess

import psycopg

from config.data_folder import locked
from tests.harness.servers import postgres_programs
from tests.harness.site import Site

_FIRST_START = """
from config.http import static
from config.roles import migration
migration.migrate()
static.collect()
"""


class HeadStart:
    """Keeps its copies in `folder`, which every process of the run shares."""

    def __init__(self, folder):
        self.folder = folder

    def give(self, site):
        """Leaves the site as if it had been started once, but for its secret key."""
        if site.env["KINGPOST_DATA_DIR"] != site.data_dir:
            return
        url = site.env.get("DATABASE_URL")
        left_out = ["secret_key", "*.lock", *(["*.sqlite3*"] if url else [])]
        site.data_dir.mkdir(mode=0o700, exist_ok=True)
        data = self._once("data", self._make_data)
        shutil.copytree(data, site.data_dir, ignore=shutil.ignore_patterns(*left_out), dirs_exist_ok=True)
        if url:
            dump = self._once("dump.sql", lambda: self._make_dump(url))
            if _is_empty(url):
                _run("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "-f", dump, url)

    def _once(self, name, make):
        with locked(self.folder, name):
            if not (self.folder / name).exists():
                make().rename(self.folder / name)
        return self.folder / name

    def _make_data(self):
        site = Site(self.folder / "sqlite")
        site.command("shell", "--no-imports", "-c", _FIRST_START)
        return site.data_dir

    def _make_dump(self, url):
        site = Site(self.folder / "postgres", DATABASE_URL=url)
        site.command("migrate")
        _run("pg_dump", "--file", site.folder / "dump.sql", url)
        return site.folder / "dump.sql"


def _is_empty(url):
    with psycopg.connect(url) as connection:
        return connection.execute("SELECT to_regclass('django_migrations') IS NULL").fetchone()[0]


def _run(program, *arguments):
    done = subprocess.run([postgres_programs() / program, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
