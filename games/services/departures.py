"""Deleting an account. Its tables stay, and show a former player in its seats."""

from django.db import transaction

from accounts.models import User
from games.models import Seat
from games.models.mail import Reply
from games.models.webhooks import Delivery
from games.services import retirement


def delete_account(user: User) -> None:
    """Its bot accounts go too. It is safe to run again if it is cut short."""
    accounts = [*user.bot_accounts.all(), user]
    for account in accounts:
        retirement.retire(account)
    # Again, for a seat that was taken or offered while the accounts were still open.
    for account in accounts:
        retirement.retire(account)
    with transaction.atomic():
        for account in accounts:
            _forget(account)
        user.delete()


def _forget(user: User) -> None:
    """Clears what deleting the row would leave: a seat's private choices, and text that quotes the name."""
    seats = Seat.objects.filter(user=user)
    tables = seats.values("table")
    company = Seat.objects.filter(table__in=tables).values("user")
    sent = Delivery.objects.filter(webhook__user__in=company).exclude(status=Delivery.Status.PENDING)
    sent.filter(body__contains=user.username).delete()
    answered = Reply.objects.filter(table__in=tables, answer_due_at=None)
    answered.filter(played__contains=user.username).update(played="A move")
    answered.filter(refusal__contains=user.username).update(refusal="The move was refused.")
    seats.update(queue=[], queue_occasion="", dropped=[], hint="", play_only_move=None)
