"""How an app's secret is stored."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

# Matches nothing. Given an unusable password instead, Django would spend a full hash on each wrong guess.
NO_SECRET = "app_secret$1$none$none"


class AppSecretHasher(PBKDF2PasswordHasher):
    """The secret is 256 random bits, so stretching adds nothing.

    It would also stall moves: allauth checks it in a transaction, which holds the write lock on SQLite.
    """

    algorithm = "app_secret"
    iterations = 1
