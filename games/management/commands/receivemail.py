"""`kingpost receivemail`: one mail on standard input, for a mail server's pipe."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from games.replies import incoming, receiving


class Command(BaseCommand):
    help = (
        "Plays the reply on standard input. Exits with 0 when the mail is dealt with or ignored, so that "
        "nothing bounces, and with 75 when the mail server should try again later."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        raw = sys.stdin.buffer.read(incoming.MOST_BYTES)
        # Read and discard the rest, because a mail server treats a pipe that closes early as a failure.
        while sys.stdin.buffer.read(incoming.MOST_BYTES):
            pass
        if not settings.KINGPOST_REPLY_ADDRESS:
            raise CommandError("KINGPOST_REPLY_ADDRESS is not set.", returncode=os.EX_TEMPFAIL)
        try:
            receiving.receive(raw)
        except Exception as error:
            # Name only the exception's type, because a mail server may quote this message to the sender.
            message = f"The mail could not be dealt with now ({type(error).__name__})."
            raise CommandError(message, returncode=os.EX_TEMPFAIL) from error
