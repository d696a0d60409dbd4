"""Whether mail can reach a person, whatever they have asked to be sent."""

from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User
from games.models.mail import MailFailure


@dataclass(frozen=True)
class Reach:
    # The person's verified address.
    address: str | None = None
    # Why mail to it has stopped, if it has.
    failure: str | None = None

    @property
    def working_address(self) -> str | None:
        return self.address if self.failure is None else None


def reach_of(user: User) -> Reach:
    """One query at most. During a change of address, mail still goes to the old one."""
    if not user.is_active or user.is_guest or user.owner_id:
        return Reach()
    failure = MailFailure.objects.filter(user=user, address=OuterRef("email")).values("reason")
    verified = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary", "-pk")
    found = verified.annotate(failure=Subquery(failure)).values_list("email", "failure").first()
    return Reach(*found) if found else Reach()


def can_be_mailed(user: User) -> bool:
    """False for a guest, a bot account, and an unverified or failing address."""
    return reach_of(user).working_address is not None


def failing() -> QuerySet[MailFailure]:
    """The addresses in use that mail cannot reach, for the operator."""
    in_use = EmailAddress.objects.filter(user=OuterRef("user"), verified=True).values("email")
    return MailFailure.objects.filter(address__in=in_use).select_related("user").order_by("-failed_at")
