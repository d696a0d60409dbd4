"""Bot accounts. Each is owned by a person, and has API tokens but no password or address."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts import eligibility, names
from accounts.models import User

MAX_BOTS = 5
# A retired bot keeps its name, so without this one account could take every name.
MAX_EVER = 25


def active(owner: User) -> QuerySet[User]:
    return owner.bot_accounts.filter(is_active=True).order_by("pk")


def create(owner: User, name: str) -> User:
    """Raises `ValidationError` for a bad name, and `eligibility.Refused` if the owner may not have it."""
    names.validate_username(name)
    bot = User(username=name, owner=owner, time_zone=owner.time_zone, confirm_moves=False)
    bot.set_unusable_password()
    try:
        with eligibility.locked_if_eligible(owner):
            if active(owner).count() >= MAX_BOTS:
                raise eligibility.Refused(f"You can have {MAX_BOTS} bot accounts. Retire one first.")
            if owner.bot_accounts.count() >= MAX_EVER:
                raise eligibility.Refused(
                    f"You have made {MAX_EVER} bot accounts, which is the most allowed."
                )
            bot.save()
    except IntegrityError:
        raise ValidationError(names.TAKEN) from None
    return bot


@transaction.atomic
def close(bot: User) -> None:
    """Ends the account for good. Its name stays on the tables that it played."""
    bot.tokens.all().delete()
    bot.is_active = False
    bot.save(update_fields=["is_active"])
