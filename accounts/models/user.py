"""A person's account."""

import re
from datetime import timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.contrib.auth import models as auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.utils import timezone

from accounts import names, zones
from accounts.emblems import Emblem


class UserManager(auth.UserManager["User"]):
    def named(self, text: str) -> "User | None":
        """The active user of this name, ignoring case and stray spaces. Safe for any text."""
        return self.answering_to(text).filter(is_active=True).first()

    def answering_to(self, text: str) -> models.QuerySet["User"]:
        """The account of this name, active or not. Its accents may be mistyped, as few keyboards have all."""
        name = names.clean(text)
        # An upper-case name may be longer, and a lower-case one may have an accent left over.
        if not re.fullmatch(r"[a-z0-9_-]{2,60}", names.plain(name)):
            return self.none()
        found = self.filter(plain_name=names.plain(name))
        if name.isascii():
            found |= self.filter(Exact(Lower("username"), name.lower()))
        return found

    def has_look_alike(self, name: str) -> bool:
        """Whether any account, active or not, has a name that could pass for this valid one."""
        return self.alias(skeleton=names.stored_skeleton()).filter(skeleton=names.skeleton(name)).exists()


class MailMode(models.TextChoices):
    AT_ONCE = "at_once"
    DIGEST = "digest"
    WARNINGS = "warnings"
    NONE = "none"


class User(AbstractBaseUser, auth.PermissionsMixin):
    username = models.CharField(
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=names.VALIDATORS,
        error_messages={"unique": names.TAKEN},
    )
    # `names.plain` of a name that has accents, and otherwise empty. `save` keeps it up to date.
    plain_name = models.CharField(max_length=2 * names.MAX_LENGTH, default="", db_default="", editable=False)
    # May be unverified: `accounts.addresses.verified_address` says where mail can go.
    email = models.EmailField(blank=True, db_index=True)
    time_zone = models.CharField(max_length=64, default=zones.DEFAULT, validators=[zones.validate_zone])
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    date_joined = models.DateTimeField(default=timezone.now)
    # Someone who plays without having signed up.
    is_guest = models.BooleanField(default=False)
    # Set on a bot account: the person responsible for it.
    owner = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="bot_accounts")

    # Empty for someone who bears their initial.
    emblem = models.CharField(max_length=12, choices=Emblem, blank=True, default="")

    confirm_moves = models.BooleanField(default=True)
    play_only_move = models.BooleanField(default=False)
    auto_next_table = models.BooleanField(default=False)

    mail_mode = models.CharField(max_length=10, choices=MailMode, default=MailMode.AT_ONCE)
    # Hours of the day in the person's own zone.
    digest_hour = models.PositiveSmallIntegerField(default=8)
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True)

    # When the latest vacation ends, the year in which it began, and how much of that year's allowance is
    # used.
    away_until = models.DateTimeField(null=True, blank=True)
    away_year = models.PositiveSmallIntegerField(default=0)
    away_spent = models.DurationField(default=timedelta)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                names.stored_skeleton(), name="user_name_looks_unique", violation_error_message=names.TAKEN
            )
        ]
        indexes = [
            models.Index(Lower("username"), name="user_name_lowered"),
            models.Index(fields=["plain_name"], name="user_name_plain"),
        ]

    def save(self, *args: Any, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is None or "username" in fields:
            self.username = names.clean(self.username)
            self.plain_name = "" if self.username.isascii() else names.plain(self.username)
            if fields is not None:
                options["update_fields"] = [*fields, "plain_name"]
        super().save(*args, **options)

    @property
    def person_id(self) -> int:
        """The account of the person behind this one: a bot account's owner, or else itself."""
        return self.owner_id or self.pk

    @property
    def is_suspended(self) -> bool:
        """Whether this account is switched off, or is a bot account of one that is."""
        return not self.is_active or (self.owner is not None and not self.owner.is_active)

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.time_zone)
        except (ZoneInfoNotFoundError, ValueError):
            # A site may move to a machine whose zone database is older.
            return ZoneInfo(zones.DEFAULT)
