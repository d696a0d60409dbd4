"""`kingpost bot`: plays a bot file on a site. It needs no database, data folder or settings."""

import os
import sys
from argparse import ArgumentParser, Namespace
from random import Random
from typing import Any
from urllib.parse import quote

from rules_engine.bots.files import SIGNATURE, BotError, BotFile
from rules_engine.client import login
from rules_engine.client.invitations import Policy
from rules_engine.client.runner import Runner
from rules_engine.client.site import Refused, Site, SiteError, address
from rules_engine.commands._arguments import Parser, up_to
from rules_engine.errors import SetupError
from rules_engine.phrases import listing, printable, quoted

PROGRAM = "kingpost bot"
MOST_TABLES = 10_000


def main(argv: list[str]) -> int:
    """Exits 1 if it cannot go on or leaves a table stuck, and 2 for a bad argument or file."""
    try:
        arguments = _parser().parse_args(argv)
        site, bot = Site(address(arguments.site), _say), BotFile(arguments.file)
        bot.load()
    except SystemExit as stop:
        return int(stop.code or 0)
    except (SetupError, SiteError, BotError) as error:
        _say(f"{PROGRAM}: {error}")
        return 2
    try:
        me = _sign_in(site, arguments.login)
        runner = Runner(site, bot, _policy(site, arguments), Random(arguments.seed))
        _say(f"{bot.name} is playing as {printable(me['username'])} on {site.url}. Ctrl-C stops it.")
        runner.run(arguments.until_done)
    except (SetupError, SiteError, Refused) as error:
        _say(f"{PROGRAM}: {error}")
        return 2 if isinstance(error, SetupError) else 1
    return 1 if runner.stuck else 0


def _say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def _parser() -> ArgumentParser:
    parser = Parser(
        prog=PROGRAM,
        description="Play a bot file at all of an account's tables. By default it accepts every invitation.",
        epilog="It uses the token in KINGPOST_TOKEN. With none, it logs in through your browser, once.",
    )
    add = parser.add_argument
    several: dict[str, Any] = {"type": _names, "action": "extend", "default": []}
    add("file", metavar="FILE", help=f"a Python file with {SIGNATURE}")
    add("--site", required=True, metavar="URL", help="the site's address")
    add("--game", **several, metavar="SLUG[,...]", help="play only these games, and decline the others")
    add(
        "--from", **several, dest="inviters", metavar="NAME[,...]", help="decline everyone else's invitations"
    )
    add(
        "--accept",
        type=str.lower,
        choices=("all", "rated", "unrated", "none"),
        default="all",
        help="which invitations to accept; none leaves them unanswered (default: all)",
    )
    add("--max-tables", type=up_to(MOST_TABLES), metavar="N", help="further invitations wait for room")
    add("--until-done", action="store_true", help="stop once it has no unfinished table")
    add("--login", action="store_true", help="log in afresh, in place of any token")
    add("--seed", type=int, metavar="S", help="seeds rng")
    return parser


def _names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _sign_in(site: Site, afresh: bool) -> Any:
    """Gives `site` a token that works, and returns the account."""
    given = "" if afresh else os.environ.get("KINGPOST_TOKEN", "").strip().removeprefix("Bearer ")
    if not (given.isascii() and given.isprintable()):
        raise SiteError("KINGPOST_TOKEN holds a character that no token has. Copy the token again.")
    site.token = "" if afresh else given or login.saved_token(site)
    if site.token:
        try:
            return site.get("me/")
        except Refused as refusal:
            if refusal.status != 401:
                raise
            if given:
                raise SiteError(f"{site.url} refuses the token in KINGPOST_TOKEN. {refusal}") from None
            _say("The saved token no longer works.")
    site.token = login.log_in(site)
    return site.get("me/")


def _policy(site: Site, arguments: Namespace) -> Policy:
    if arguments.game:
        # Ask the site, which may have games that are not installed here.
        offered = [game["slug"] for game in site.listed("games/")]
        if unknown := [slug for slug in arguments.game if slug not in offered]:
            raise SetupError("game", f"The site has no game {quoted(unknown[0])}. It has {listing(offered)}.")
    inviters = frozenset(_as_the_site_spells(site, name) for name in arguments.inviters)
    return Policy(frozenset(arguments.game), inviters, arguments.accept, arguments.max_tables)


def _as_the_site_spells(site: Site, name: str) -> str:
    """The site finds a name that is typed without its accents."""
    try:
        return str(site.get(f"people/{quote(name, safe='', errors='replace')}/")["username"]).lower()
    except Refused as refusal:
        if refusal.status != 404:
            raise
        _say(f"Nobody on the site is called {quoted(name)} yet.")
        return name
