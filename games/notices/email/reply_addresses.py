"""The reply address of a turn mail, whose signed token names one person's seat and prompt.

A token has only lower-case letters and digits, because mail servers may change case. It is short, because
the part of an address before the "@" may have only 64 characters.
"""

import hashlib
import re
from base64 import b32encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Seat
from games.perspective import Choice, RoundChoices

TOKEN = re.compile(r"\+([a-z0-9]{16})([0-9a-f])([0-9a-f]{5})([0-9a-f]{4})([a-z2-7]{16})@")
MOST_TOKENS_TRIED = 5


@dataclass(frozen=True)
class Token:
    # The seat as it is now, with its user loaded.
    seat: Seat
    # As `prompt_code` gave it when the mail was written. In a match, the seat's step count then.
    prompt_number: int
    # Tells whether the mail's numbers still mean the same moves.
    fingerprint: str


def reply_address(seat: Seat, choices: Sequence[Choice]) -> str | None:
    """The address for replies to this seat's prompt, or None if play by reply is off."""
    return _address(seat, prompt_code(seat), fingerprint(choices))


def match_address(seat: Seat, step: int, asked: Mapping[int, RoundChoices]) -> str | None:
    """As `reply_address`, for the rounds of a match that await the seat after this step of its history."""
    return _address(seat, step, rounds_fingerprint(asked))


def _address(seat: Seat, code: int, listed: str) -> str | None:
    if not settings.KINGPOST_REPLY_ADDRESS:
        return None
    name, domain = settings.KINGPOST_REPLY_ADDRESS.split("@")
    claim = f"{seat.table_id}{seat.number:x}{code:05x}{listed}"
    return f"{name}+{claim}{_signature(claim, seat)}@{domain}"


def prompt_code(seat: Seat) -> int:
    """The seat's prompt in the five hex digits that a token has room for."""
    # After a restore, prompt numbers are used again. The prompt itself is still unique, so use that.
    return int(seat.prompt[:5], 16) if seat.table.timeline else seat.prompt_number


def fingerprint(choices: Sequence[Choice]) -> str:
    return hashlib.sha256("\n".join(choice.move for choice in choices).encode()).hexdigest()[:4]


def rounds_fingerprint(asked: Mapping[int, RoundChoices]) -> str:
    """After a restore, a step's number may name another position. This then differs."""
    return hashlib.sha256(" ".join(one.prompt for one in asked.values()).encode()).hexdigest()[:4]


def find_token(recipients: str) -> Token | None:
    """The first genuine token among these addresses, if its seat is still that person's."""
    for *claim, signature in TOKEN.findall(recipients.lower())[:MOST_TOKENS_TRIED]:
        table_id, number, prompt_number, listed = claim
        seat = Seat.objects.filter(table=table_id, number=int(number, 16)).select_related("user").first()
        if seat and constant_time_compare(signature, _signature("".join(claim), seat)):
            return Token(seat, int(prompt_number, 16), listed)
    return None


def _signature(claim: str, seat: Seat) -> str:
    digest = salted_hmac("reply", f"{claim}:{seat.user_id}", algorithm="sha256").digest()
    return b32encode(digest[:10]).decode().lower()
