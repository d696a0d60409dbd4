"""A site and the servers under it, with the means to look into its database."""

import os
import signal
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

import psycopg

from tests.faults import disk
from tests.harness.environment import ROOT
from tests.harness.programs import wait_for
from tests.harness.push_service import Phone, PushService
from tests.harness.remote import Remote
from tests.harness.servers import Postgres, Redis, Smtp, give_postgres, give_redis
from tests.harness.site import Site

STACKS = ("sqlite-disk", "postgres-redis")
ROLES = {
    "web": "web",
    "chores": "worker --queue chores",
    "bots": "worker --queue bots",
    "web2": "web --number=2",
}
PEOPLE = ("north", "south", "east", "west")
LAUNCHER = f"#!{sys.executable}\nfrom tests.faults.echo import main\nraise SystemExit(main())\n"
ADD_PEOPLE = f"""
from django.core.management import call_command
for name in {PEOPLE}:
    call_command("adduser", name, name + "@example.org", "--token")
"""


@dataclass
class Rig:
    site: Site
    smtp: Smtp
    postgres: Postgres | None
    redis: Redis | None
    tokens: dict[str, str]
    push: PushService
    # East's.
    phone: Phone

    def sql(self, statement, *values):
        """Runs one statement, with `?` for each value, and gives its rows."""
        if self.postgres:
            connection = psycopg.connect(self.site.env["DATABASE_URL"], autocommit=True)
            statement = statement.replace("?", "%s")
        else:
            connection = sqlite3.connect(
                self.site.data_dir / "kingpost.sqlite3", timeout=30, isolation_level=None
            )
        with closing(connection):
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

    def signal(self, role, number=signal.SIGKILL):
        """Signals a child of this site's supervisor, waiting for it if it is being restarted."""

        def signalled():
            if pid := self.site.children().get(ROLES[role]):
                with suppress(ProcessLookupError):
                    os.kill(pid, number)
                    return pid
            return None

        return wait_for(signalled, f"the {role} process")

    def mail_about(self, name, table_id):
        letters = self.smtp.to(f"{name}@example.org")
        return [mail for mail in letters if table_id in mail.get_body(["plain"]).get_content()]


@contextmanager
def running(stack, folder, head_start=None, **env):
    with ExitStack() as cleanup:
        program = folder / "kingpost"
        site = Site(folder, program, PYTHONPATH=ROOT, KINGPOST_API_RATE="100000/min", **env)
        site.env["KINGPOST_WEB_PROCESSES"] = 2
        if sys.dont_write_bytecode:
            # Or each restart would compile Django afresh.
            site.env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder / "bytecode"}
        program.write_text(LAUNCHER)
        program.chmod(0o700)
        smtp, postgres, redis = Smtp(), None, None
        smtp.start()
        cleanup.callback(smtp.stop)
        site.env["EMAIL_URL"] = smtp.url
        push = PushService()
        push.start()
        cleanup.callback(push.stop)
        site.env["KINGPOST_WEBHOOK_ALLOW_PRIVATE"] = "true"
        if stack == "postgres-redis":
            postgres, redis = give_postgres(site, cleanup, durable=True), give_redis(site, cleanup)
        else:
            cleanup.enter_context(disk.small_disk(site.data_dir))
        cleanup.callback(site.stop)
        if head_start:
            head_start.give(site)
        site.start()
        printed = site.command("shell", "-c", ADD_PEOPLE).stdout.split()
        tokens = dict(zip(PEOPLE, (word for word in printed if word.startswith("kp_")), strict=True))
        phone = push.phone()
        Remote(site, tokens["east"]).post("me/devices/", phone.subscription)
        yield Rig(site, smtp, postgres, redis, tokens, push, phone)
