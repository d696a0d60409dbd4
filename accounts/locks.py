"""The one lock on an account.

Whoever needs several locks takes them in this order, so that no two transactions wait for each other:

1. tables, the oldest first;
2. accounts, all in one call;
3. rows that belong to an account, such as its ratings, notices and webhooks.

Deleting an account locks every table at which it has a seat. So a transaction that holds a table can
write about the people seated there without locking them. It must lock anyone whom it gives a seat.
"""

from accounts.models import User


def lock_accounts(*user_ids: int | None, deleting: bool = False) -> set[int]:
    """Holds the accounts until the transaction ends. Returns the ids of those that still exist.

    Others can still add rows that refer to the accounts, unless `deleting` is set.
    """
    accounts = User.objects.filter(pk__in=[pk for pk in user_ids if pk]).order_by("pk")
    return set(accounts.select_for_update(no_key=not deleting).values_list("pk", flat=True))


def lock_and_refresh(user: User) -> None:
    """Holds the account, and reads it again. Raises `User.DoesNotExist` if it has been deleted."""
    lock_accounts(user.pk)
    user.refresh_from_db()
