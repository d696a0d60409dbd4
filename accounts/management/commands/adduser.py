"""`kingpost adduser`: a verified account, made by the operator."""

from getpass import getpass
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts import addresses, names, tokens
from accounts.adapter import site_link
from accounts.models import User


class Command(BaseCommand):
    help = "Create an account with a verified address."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("email", metavar="EMAIL")
        parser.add_argument("--token", action="store_true", help="print an API token with every scope, last")
        parser.add_argument(
            "--password", nargs="?", const="", help="set a password; asks for it if none follows"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        password = getpass() if options["password"] == "" else options["password"]
        try:
            user = _create(options["name"].strip(), options["email"].strip().lower(), password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        except IntegrityError as error:
            raise CommandError("Another account has just taken that name or address.") from error
        self.stdout.write(f"Created {user.username} <{user.email}>.")
        if password is None:
            self.stdout.write(f"To set a password, go to {site_link(reverse('account_reset_password'))}")
        if options["token"]:
            _, secret = tokens.issue(user, "adduser")
            self.stdout.write(f"API token, shown only now:\n{secret}")


def _create(name: str, address: str, password: str | None) -> User:
    names.validate_username(name)
    addresses.validate_address(address)
    if User.objects.has_look_alike(name):
        raise ValidationError(names.TAKEN)
    if addresses.is_taken(address):
        raise ValidationError("An account already has that address.")
    user = User(username=name, email=address)
    if password is not None:
        validate_password(password, user)
    user.set_password(password)
    with transaction.atomic():
        user.save()
        EmailAddress.objects.create(user=user, email=address, verified=True, primary=True)
    return user
