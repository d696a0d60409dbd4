"""Whether a person has an address that works. Their mail preferences play no part here."""

from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.sql import first_row
from games.models.mail import FailingAddress


@dataclass(frozen=True)
class MailStatus:
    # The person's verified address.
    address: str | None = None
    # Why mail to it has stopped, if it has.
    failure: str | None = None


def mail_status(user: User) -> MailStatus:
    """The address and any failure, in one query.

    During a change of address, mail still goes to the old one.
    """
    if not user.is_active or user.is_guest or user.owner_id:
        return MailStatus()
    found = first_row(
        "SELECT email, reason FROM account_emailaddress LEFT JOIN games_failingaddress ON address_id = id "
        'WHERE user_id = %s AND verified ORDER BY "primary" DESC, id DESC',
        [user.pk],
    )
    return MailStatus(*found) if found else MailStatus()


def can_be_mailed(user: User) -> bool:
    """False for a guest, a bot account, and an unverified or failing address."""
    reach = mail_status(user)
    return reach.address is not None and reach.failure is None


def record_failure(user: User, address: str, reason: str) -> None:
    for held in EmailAddress.objects.filter(user=user, email__iexact=address):
        FailingAddress.objects.get_or_create(
            address=held, defaults={"reason": reason, "since": timezone.now()}
        )


def try_again(user: User) -> None:
    FailingAddress.objects.filter(address__user=user).delete()


def failing() -> QuerySet[FailingAddress]:
    """For the operator: the addresses that mail cannot reach, the latest first."""
    return FailingAddress.objects.select_related("address__user").order_by("-since")
