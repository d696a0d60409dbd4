"""Which accounts may make things that others must trust: bot accounts, apps and sign-up links."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.addresses import verified_address
from accounts.locks import lock_accounts
from accounts.models import User


class Refused(Exception):
    """The account may not do that, or has reached a limit. The message is for its owner."""


def why_ineligible(user: User) -> str | None:
    """Why the account is not eligible, as a message for its owner, or None if it is."""
    if user.owner_id:
        return "A bot account cannot do this."
    if user.is_guest:
        return "This needs a full account, and you are playing as a guest."
    if verified_address(user) is None:
        return "This needs a verified address. Verify yours on the Address page."
    return None


@contextmanager
def locked(user_id: int) -> Iterator[None]:
    """A transaction that locks the account, so that two requests cannot both pass a limit's check."""
    with transaction.atomic():
        lock_accounts(user_id)
        yield


@contextmanager
def locked_if_eligible(user: User) -> Iterator[None]:
    """As `locked`, but first raises `Refused` if the account is not eligible."""
    if reason := why_ineligible(user):
        raise Refused(reason)
    with locked(user.pk):
        yield
