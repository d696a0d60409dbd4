"""Play by reply: the address that replies go to, and the IMAP mailbox where they are collected."""

import re

from config import environment
from config.environment import StartError

# The part of an address before the @ has at most 64 characters, and the plus sign and token take 43.
_LONGEST_NAME = 21

KINGPOST_REPLY_ADDRESS = environment.text("KINGPOST_REPLY_ADDRESS")
if not re.fullmatch(rf"([A-Za-z0-9._-]{{1,{_LONGEST_NAME}}}@[A-Za-z0-9.-]+)?", KINGPOST_REPLY_ADDRESS):
    raise StartError(
        f"KINGPOST_REPLY_ADDRESS must be an address like play@example.org, with no plus sign and at most "
        f"{_LONGEST_NAME} characters before the @, not {KINGPOST_REPLY_ADDRESS!r}."
    )

_example = "imap+ssl://user:password@mail.example.org/INBOX"
_mailbox = environment.url("KINGPOST_IMAP_URL", ("imap", "imap+tls", "imap+ssl"), _example)
if _mailbox and not (_mailbox.hostname and _mailbox.username and _mailbox.password):
    raise StartError(f"KINGPOST_IMAP_URL must name a user, a password and a host, like {_example}.")
if _mailbox and not KINGPOST_REPLY_ADDRESS:
    raise StartError("KINGPOST_IMAP_URL needs KINGPOST_REPLY_ADDRESS, the address of that mailbox.")

KINGPOST_IMAP_URL = environment.text("KINGPOST_IMAP_URL")
KINGPOST_IMAP_SECONDS = environment.whole_number("KINGPOST_IMAP_SECONDS", 30, most=3600)
