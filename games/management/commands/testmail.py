"""`kingpost testmail ADDRESS`: shows the operator whether mail gets out."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.addresses import validate_address
from games.notices.email import smtp


class Command(BaseCommand):
    help = "Sends one mail to ADDRESS with the site's settings, and says what the server answered."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", metavar="ADDRESS")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        try:
            validate_address(address)
        except ValidationError:
            raise CommandError(f"{address!a} is not an email address.") from None
        body = f"Mail from Kingpost reaches you. Links in it lead to {settings.KINGPOST_SITE_URL}/\n"
        headers = {"Auto-Submitted": "auto-generated"}
        if failure := smtp.send_now(
            EmailMessage("A test from Kingpost", body, to=[address], headers=headers)
        ):
            advice = "Check EMAIL_URL." if failure.blame is smtp.Blame.SERVER else "The server refused it."
            raise CommandError(f"The mail was not sent ({failure.reason}). {advice}")
        if settings.EMAIL_BACKEND.endswith("FolderBackend"):
            self.stdout.write(
                f"EMAIL_URL is not set, so the mail was only saved in {settings.EMAIL_FILE_PATH}."
            )
        else:
            self.stdout.write(f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT} took the mail for {address}.")
