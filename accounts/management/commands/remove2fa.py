"""`kingpost remove2fa`: lets in someone who has lost both their authenticator and their recovery codes."""

from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts import alerts
from accounts.models import User


class Command(BaseCommand):
    help = "Turn off two-factor login for an account. Make sure first that it is its owner who asks."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.named(options["name"])
        if user is None:
            raise CommandError(f"No account is named {options['name']!r}.")
        deleted, _ = Authenticator.objects.filter(user=user).delete()
        if deleted:
            alerts.send(user, alerts.TWO_FACTOR_REMOVED)
        self.stdout.write(
            f"Two-factor login {'is now' if deleted else 'was already'} off for {user.username}."
        )
