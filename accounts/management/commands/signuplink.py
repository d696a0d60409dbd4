"""`kingpost signuplink`: sign-up links made by the operator, who has no allowance."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from accounts import signup
from accounts.adapter import site_link


class Command(BaseCommand):
    help = "Print single-use sign-up links, one a line."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=int, default=1, help="how many (default 1)")
        parser.add_argument(
            "--days", type=int, default=signup.LINK_DAYS, help="how long they last (default 14)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for name, most in (("count", 1000), ("days", 365)):
            if not 1 <= options[name] <= most:
                raise CommandError(f"--{name} must be from 1 to {most}.")
        if not signup.by_invitation():
            self.stderr.write("These links count only on a site that runs with KINGPOST_SIGNUP=invite.")
        for _ in range(options["count"]):
            link = signup.new_link(None, options["days"])
            self.stdout.write(site_link(reverse("account_join", args=[link.code])))
