"""`kingpost makeoperator NAME`: lets an account into /admin/."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User


class Command(BaseCommand):
    help = "Lets the account NAME use the operator's pages at /admin/."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--revoke", action="store_true", help="take that away")

    def handle(self, *args: Any, name: str, revoke: bool, **options: Any) -> None:
        # Find suspended operators too. If there is no other operator, this command is their only way back in.
        user = User.objects.named(name) or User.objects.answering_to(name).filter(is_staff=True).first()
        if user is None or user.is_guest or user.owner_id:
            raise CommandError(f"No member is named {name!a}. Sign up first, or use kingpost adduser.")
        user.is_staff = not revoke
        user.is_active = user.is_active or not revoke
        user.save(update_fields=["is_staff", "is_active"])
        can = "can no longer" if revoke else "can now"
        self.stdout.write(f"{user.username} {can} use {settings.KINGPOST_SITE_URL}/admin/")
