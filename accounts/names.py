"""What a username may be, and when two of them look alike."""

import re

from django.core.exceptions import ValidationError
from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace

MAX_LENGTH = 30
PATTERN = re.compile(rf"[A-Za-z0-9_-]{{2,{MAX_LENGTH}}}")
TAKEN = "That name is taken, or looks too much like one that is."

# Applied to the lower-case name. "i" is listed because a capital "I" looks like "l".
LOOK_ALIKES = (("1", "l"), ("i", "l"), ("0", "o"), ("_", "-"))

RESERVED = (
    *("admin", "administrator", "kingpost", "moderator", "root", "staff", "support", "system"),
    *("anonymous", "bot", "deleted", "guest", "me", "you"),
)


def skeleton(name: str) -> str:
    """The form that all names which look like this one share: ``B0b_1`` gives ``bob-l``."""
    name = name.lower()
    for character, twin in LOOK_ALIKES:
        name = name.replace(character, twin)
    return name


def stored_skeleton() -> Func:
    """`skeleton` of the username column, as the database works it out."""
    expression: Func = Lower("username")
    for character, twin in LOOK_ALIKES:
        expression = Replace(expression, Value(character), Value(twin))
    return expression


def validate_username(name: str) -> None:
    if not PATTERN.fullmatch(name):
        raise ValidationError(
            f"A name has 2 to {MAX_LENGTH} characters: letters from A to Z, digits, - and _.", code="invalid"
        )
    if skeleton(name) in map(skeleton, RESERVED):
        raise ValidationError("That name is reserved. Please choose another.", code="reserved")


VALIDATORS = [validate_username]
