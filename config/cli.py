"""The `kingpost` command. It imports a role only to run it, so `replay` never loads Django."""

import argparse
import atexit
import gc
import os
import pkgutil
import sys
from importlib import import_module, metadata
from typing import NoReturn

import rules_engine.commands
from config.environment import StartError
from config.roles import lifeline

_ROLES = ("serve", "web", "worker", "beat")
_ENGINE_COMMANDS = [
    module.name for module in pkgutil.iter_modules(rules_engine.commands.__path__) if module.name[0] != "_"
]


def main() -> int:
    try:
        return _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader closed the pipe, as `head` does. Redirect stdout, or Python reports the error again when
        # it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        message = _plain_message(error)
        if message is None or "--traceback" in sys.argv:
            raise
        print(f"kingpost: {message}", file=sys.stderr)
        # A mail server bounces the message if we exit with 1, but retries later on EX_TEMPFAIL.
        return os.EX_TEMPFAIL if sys.argv[1:2] == ["receivemail"] else 1


def _dispatch(argv: list[str]) -> int:
    if not argv:
        _parser().print_help()
        return 0
    if argv[0] in _ENGINE_COMMANDS:
        return int(import_module(f"rules_engine.commands.{argv[0]}").main(argv[1:]))
    # Not setdefault: a value left in the shell by another Django project would be followed.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # Collecting all of Django's objects at the exit would take a fifth of a command's time.
    atexit.register(gc.freeze)
    if argv[0] not in _ROLES and not argv[0].startswith("-"):
        return int(import_module("config.roles.manage").run(argv, [*_ROLES, *_ENGINE_COMMANDS]))
    options = _parser().parse_args(argv)
    lifeline.hold()
    if options.command == "worker" and options.queue is None:
        return int(import_module("config.roles.serve").run_workers(options))
    return int(import_module(f"config.roles.{options.command}").run(options))


def _plain_message(error: Exception) -> str | None:
    """A one-line message for an error that the operator can fix, or None for a bug (to be raised)."""
    cause = " ".join(str(error).split())
    if isinstance(error, StartError | OSError):
        return cause
    database = sys.modules.get("django.db")
    if database and isinstance(error, database.Error):
        where = "that DATABASE_URL names" if os.environ.get("DATABASE_URL") else "in the data folder"
        return f"Cannot use the database {where}: {cause}"
    return None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="kingpost",
        description="Kingpost: tabletop games by correspondence.",
        epilog="Every Django management command works too; `kingpost help` lists them. Settings come from "
        "the environment: KINGPOST_DATA_DIR, KINGPOST_SITE_URL, DATABASE_URL, REDIS_URL, EMAIL_URL and more.",
    )
    parser.add_argument("--version", action="version", version=f"kingpost {_version()}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    serve = command("serve", "run the whole site: web server, workers and beat")
    web = command("web", "run the web server alone")
    worker = command("worker", "run the workers alone: bots, clocks and mail")
    command("beat", "run the scheduler alone")
    # These parse their own arguments, and are here to be listed.
    command("adduser", "create a verified account, and an API token if asked")
    for name in _ENGINE_COMMANDS:
        command(name, _summary(name))
    for role in (serve, web):
        role.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        role.add_argument(
            "--port", type=_port, default=8000, help="port, or 0 for any (default: %(default)s)"
        )
    for role in (web, worker):
        role.add_argument("--no-migrate", dest="migrate", action="store_false", help="do not migrate first")
    web.add_argument("--socket", type=int, help=argparse.SUPPRESS)
    web.add_argument("--number", type=int, default=1, help=argparse.SUPPRESS)
    web.add_argument("--prepare", action="store_true", help=argparse.SUPPRESS)
    worker.add_argument("--queue", choices=("bots", "chores"), help="serve this queue only (default: both)")
    worker.add_argument("--beat", action="store_true", help=argparse.SUPPRESS)
    return parser


def _summary(engine_command: str) -> str:
    known = {
        "replay": "check game records against the rules",
        "arena": "play bots against each other",
        "bot": "play a bot file on a site",
        "conformance": "check a game against the conformance suite",
    }
    return known.get(engine_command, f"see kingpost {engine_command} --help")


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"must be a number from 0 to 65535, not {text!r}")
    return int(text)


def _version() -> str:
    try:
        return metadata.version("kingpost")
    except metadata.PackageNotFoundError:
        return "(not installed)"
