"""What a username may be, and when two of them look alike."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Func, Value
from django.db.models.functions import Coalesce, Lower, NullIf, Replace

MAX_LENGTH = 30
# The letters that Unicode does not split into a plain letter and its accents.
_PLAIN_FORMS = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t"}
    | {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "ŋ": "n", "ə": "e"}
)


def plain(name: str) -> str:
    """In lower case and without accents: ``Zoë`` gives ``zoe``."""
    parts = unicodedata.normalize("NFD", name.lower())
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_PLAIN_FORMS)


# Only letters that have a plain form, so that every name can be compared with every other. That leaves out
# other alphabets, in which a name could pass for one in this.
_LATIN = map(chr, (*range(0xC0, 0x25A), *range(0x1E00, 0x1F00)))
_ACCENTED = "".join(letter for letter in _LATIN if plain(letter).isascii())
PATTERN = re.compile(rf"[A-Za-z0-9_{_ACCENTED}-]{{2,{MAX_LENGTH}}}")
TAKEN = "That name is taken, or looks too much like one that is."

# Applied to the lower-case name. "i" is listed because a capital "I" looks like "l".
LOOK_ALIKES = (("1", "l"), ("i", "l"), ("0", "o"), ("_", "-"))

RESERVED = (
    *("admin", "administrator", "kingpost", "moderator", "root", "staff", "support", "system"),
    *("anonymous", "bot", "deleted", "guest", "me", "you"),
)


def clean(text: str) -> str:
    """A name as it is stored. Some keyboards send a letter and its accent as two characters."""
    return unicodedata.normalize("NFC", text.strip())


def skeleton(name: str) -> str:
    """The form that all names which look like this one share: ``B0b_1`` gives ``bob-l``."""
    name = plain(name)
    for character, twin in LOOK_ALIKES:
        name = name.replace(character, twin)
    return name


def stored_plain() -> Func:
    """`plain` of the username column. SQL cannot remove accents, so a name that has any stores the result."""
    return Coalesce(NullIf("plain_name", Value("")), Lower("username"))


def stored_skeleton() -> Func:
    """`skeleton` of the username column, as the database works it out."""
    expression = stored_plain()
    for character, twin in LOOK_ALIKES:
        expression = Replace(expression, Value(character), Value(twin))
    return expression


def validate_username(name: str) -> None:
    if not PATTERN.fullmatch(clean(name)):
        raise ValidationError(
            f"A name has 2 to {MAX_LENGTH} characters: letters from A to Z with or without accents, digits, "
            "- and _.",
            code="invalid",
        )
    if skeleton(name) in map(skeleton, RESERVED):
        raise ValidationError("That name is reserved. Please choose another.", code="reserved")


VALIDATORS = [validate_username]
