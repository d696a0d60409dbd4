"""Finds every page of the site from the URL configuration, on a site with something to show on each.

A page whose address takes no arguments, or only those in `Sample.arguments`, is found by itself.
Any other needs a line in `Sample.variants`, and fails the walk until it has one.
"""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from unittest import mock

from allauth.account.forms import default_token_generator
from allauth.account.internal.flows import reauthentication
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client, override_settings
from django.urls import URLResolver, get_resolver, reverse

from accounts import bots, guests, tokens
from accounts.models import User
from accounts.oauth import apps, devices
from games.api.views.devices import EXAMPLE
from games.domain.clock import Clock
from games.notices.email import preferences
from games.notices.push.devices import subscribe
from games.notices.push.logins import Login
from games.notices.webhooks import managing
from games.services.competitions import announcements, clubs, ladders, members
from games.services.competitions.tournaments import entries
from games.services.opening import lobby
from games.services.people import blocks
from games.services.playing import pauses, play, vacations
from games.store.daily import today
from tests.cast import make_user, open_table, start_table
from tests.games.daily_play import with_results
from tests.games.services.tournaments import season

# JSON, and Django's own admin.
NOT_OURS_TO_DRAW = ("api/v1/", "api/^v1/", "admin/")
# Routes that answer the sample with 404, and have no page to show.
NOT_PAGES = {"mail:calendar", "mfa_download_recovery_codes"}
LONGEST_NAME = "west-of-the-widest-westernmost"
APP_URL = "https://app.example.org/back"
BY_INVITATION = partial(override_settings, KINGPOST_SIGNUP="invite")
JUST_LOGGED_IN = partial(
    mock.patch.object, reauthentication, "did_recently_reauthenticate", return_value=True
)


@dataclass(frozen=True)
class Visit:
    url: str
    user: User | None
    status: int = 200
    # Makes a context manager for whatever else the page needs.
    under: Callable = nullcontext


class Sample:
    def __init__(self):
        self.north, self.east, self.west = map(make_user, ("north", "east", LONGEST_NAME))
        self.guest = guests.create()
        north, east, west = self.north, self.east, self.west
        north.set_password("a long way round")
        north.save()
        terms = {"visibility": "public", "clock": Clock(None, 86400, 3600, 604800, "Europe/London", False)}
        self.playing = start_table("john-o-groats", north, west, visibility="public")
        self.finished = play.resign(start_table("jocasta", west, north, visibility="public").id, west)
        self.held = open_table("four-kingdoms", north, west, None, "easy", hold=True, **terms)
        self.invited = open_table("kingdom-battle", west, north, None, rated=True, **terms)
        self.cancelled = lobby.cancel(open_table("suit-game", north, None).id, north)
        start_table("four-kingdoms", east, north, west, "easy")
        self.webhook = managing.add(north, "https://hooks.example.org/kingpost")
        subscribe(north, Login(), EXAMPLE["endpoint"], **EXAMPLE["keys"])
        self.app, _ = apps.register(north, "Pocket table", "public", [APP_URL])
        self.bot = bots.create(north, "engine")
        TOTP.activate(west, generate_totp_secret())
        RecoveryCodes.activate(west)
        tokens.issue(north, "phone")
        blocks.block(north, make_user("stranger", verified=False))
        vacations.set_vacation(north, 3)
        self.yesterday = today() - timedelta(days=1)
        self.daily = with_results(west, self.yesterday, [2, 1, -1, -2] * 2, timedelta(days=1))
        play.resign(with_results(north, self.yesterday, [1] * 7, timedelta(days=1)).id, north)
        self.swiss = season.started(north, [north, east, west], format="swiss", rated=False)
        self.pairs = season.made(north, [east], partners="fixed", **season.MATCH)
        entries.enter(self.pairs.pk, west, "north")
        self._start_club()

    def _start_club(self):
        north, east, west = self.north, self.east, self.west
        self.club = clubs.create(north, "W" * 60, about="We meet on Tuesdays.")
        for user in (east, west):
            members.join(self.club.id, user, self.club.invite)
            ladders.join(self.club.id, "jocasta", user)
        ladders.join(self.club.id, "jocasta", north)
        announcements.announce(self.club.id, north, "The season starts on Monday.")
        self.challenge = ladders.challenge(self.club.id, "jocasta", west, "east")
        pauses.agree(self.challenge.id, west, 2, "I am moving house.")
        self.outsider = make_user("outsider")

    def arguments(self):
        return {
            "table_id": self.playing.id,
            "tournament_id": self.swiss.pk,
            "club_id": self.club.id,
            "slug": "four-kingdoms",
            "name": LONGEST_NAME,
            "bot_id": self.bot.pk,
            "client_id": self.app.pk,
            "webhook_id": self.webhook.pk,
        }

    def variants(self):
        """One line a page that needs arguments of its own, or a state worth seeing too."""
        north, east, west = self.north, self.east, self.west
        unverified = EmailConfirmationHMAC(EmailAddress.objects.get(verified=False)).key
        reset = (user_pk_to_url_str(east), default_token_generator.make_token(east))
        consent = {"client_id": self.app.pk, "redirect_uri": APP_URL, "response_type": "code"}
        consent |= {"code_challenge": "a" * 43, "code_challenge_method": "S256"}
        login, _ = devices.begin("kingpost-bot", ["read", "play"])
        tables = (self.held, self.invited, self.cancelled, self.finished)
        return [
            _at("account_confirm_email", unverified),
            _at("account_reset_password_from_key", *reset),
            _at("account_set_password", user=east),
            _at("account_signup", user=self.guest),
            _at("account_signup", under=BY_INVITATION),
            _at("accounts:signup_links", user=north, under=BY_INVITATION),
            _at("club-join", self.club.id, query={"invite": self.club.invite}),
            _at("club-join", self.club.id, user=self.outsider, query={"invite": self.club.invite}),
            _at("club-ladder", self.club.id, "jocasta", user=north),
            _at("table", self.challenge.id, user=east),
            _at("table-rulings", self.challenge.id, user=north),
            _at("daily-day", self.yesterday, user=north),
            _at("daily-month", f"{self.yesterday:%Y-%m}", user=north),
            _at("daily-compare", self.yesterday, self.daily.id, user=north),
            _at("home"),
            _at("home", user=self.guest),
            _at("idp:oidc:authorization", user=north, query=consent),
            _at("idp:oidc:device_authorization", user=north, query={"code": login.user_code}),
            _at("mail:unsubscribe", preferences.unsubscribe_url(north, north.email).split("/")[-2]),
            _at("mfa_activate_totp", user=east, under=JUST_LOGGED_IN),
            _at("mfa_deactivate_totp", user=west, under=JUST_LOGGED_IN),
            _at("mfa_generate_recovery_codes", user=west, under=JUST_LOGGED_IN),
            _at("mfa_reauthenticate", user=west),
            _at("mfa_view_recovery_codes", user=west, under=JUST_LOGGED_IN),
            _at("profile", self.bot.username),
            *(_at("rules", slug) for slug in ("jocasta", "john-o-groats", "kingdom-battle", "suit-game")),
            _at("tournament", self.pairs.pk, user=north),
            *(_at("table", table.id, user=north) for table in tables),
            _at("table", self.held.id, query={"invite": self.held.invite}),
        ]


def _at(route, *args, user=None, query=None, under=nullcontext):
    return route, Visit(reverse(route, args=args, query=query), user, under=under)


def routes(patterns=None, path="", namespace="", arguments=()):
    """Each route's name (or its path, if it has none), with the names of its arguments."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        here, named = path + str(entry.pattern), (*arguments, *entry.pattern.regex.groupindex)
        if here.startswith(NOT_OURS_TO_DRAW):
            continue
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, here, inner, named)
        else:
            yield namespace + entry.name if entry.name else f"/{here}", named


def _address(route, arguments):
    if route.startswith("/"):
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(arguments[found[1]]), route)
    return reverse(route, kwargs=arguments)


def every_page(sample):
    """A visit to each page, as north or else as a visitor, and the routes that could not be reached.

    Redirects, actions and fragments are no pages.
    """
    member = Client()
    member.force_login(sample.north)
    variants, known = sample.variants(), sample.arguments()
    visits, unreached = [visit for _, visit in variants], []
    for route, names in dict(routes()).items():
        if route in NOT_PAGES or (set(names) - known.keys() and route in dict(variants)):
            continue
        url = _address(route, {name: known.get(name, 1) for name in names})
        answer, user = member.get(url), sample.north
        if answer.status_code == 302:
            answer, user = Client().get(url), None
        assert answer.status_code < 500, url
        if answer.status_code == 404 and route not in dict(variants):
            unreached.append(route)
        if answer.status_code == 200 and not answer.streaming and b"<html" in answer.content[:200]:
            visits.append(Visit(url, user))
    return [*dict.fromkeys(visits), Visit("/no-such-page/", sample.north, 404)], unreached
