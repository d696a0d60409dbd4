"""How an app's secret is stored."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher


class AppSecretHasher(PBKDF2PasswordHasher):
    """The secret is 256 random bits, so stretching adds nothing.

    It would also stall moves: allauth checks the secret in a transaction, which on SQLite holds the write lock.
    """

    algorithm = "app_secret"
    iterations = 1
