"""Limits on mail to addresses that nobody has verified, which anyone can type into a form."""

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.http import HttpRequest

from accounts.models import User


def allows(request: HttpRequest, address: str, user: User) -> bool:
    """Counts one mail. The site's budget comes last, so that refused mail does not drain it."""
    if EmailAddress.objects.filter(user=user, email=address.lower(), verified=True).exists():
        return True
    return bool(
        ratelimit.consume(request, action="unverified_mail", key=_mailbox(address), user=user)
        and ratelimit.consume(request, action="unverified_mail_in_all", key="site")
    )


def _mailbox(address: str) -> str:
    """Many providers ignore dots and a `+tag`, which would give one inbox endless addresses."""
    local, _, domain = address.lower().rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
