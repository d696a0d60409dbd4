"""Django's management commands, run through `kingpost`."""

import difflib
from contextlib import nullcontext

import django
from django.core.management import ManagementUtility, get_commands

from config.environment import StartError
from config.roles import migration

_APPS_THAT_NEED_TABLES = ("accounts", "games", "django.contrib.auth")
# A backup must copy the database as it is, and a failed restore must leave it unchanged.
_NEVER_MIGRATE_FIRST = ("backup", "restore")


def run(argv: list[str], other_commands: list[str]) -> int:
    django.setup()
    name, commands = argv[0], get_commands()
    if name not in (*commands, "help", "version"):
        close = difflib.get_close_matches(name, [*other_commands, *commands], n=1)
        hint = f"Did you mean {close[0]}?" if close else "See kingpost --help."
        raise StartError(f"Unknown command {name!r}. {hint}")
    acting = not {"-h", "--help"} & set(argv)
    if acting and commands.get(name) in _APPS_THAT_NEED_TABLES and name not in _NEVER_MIGRATE_FIRST:
        migration.migrate()
    with migration.lock() if acting and name in ("migrate", "restore") else nullcontext():
        ManagementUtility(["kingpost", *argv]).execute()
    return 0
