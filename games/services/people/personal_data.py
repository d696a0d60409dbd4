"""What an export contains besides tables.

A test fails if a field of personal data is neither listed here nor named in that test as an exception.
"""

from dataclasses import dataclass
from typing import Any

from allauth.account.models import EmailAddress
from allauth.idp.oidc.models import Client
from allauth.idp.oidc.models import Token as AppToken
from allauth.mfa.models import Authenticator
from django.db.models import Model, QuerySet

from accounts.models import AccountMail, GuestPass, SignupLink, Token, User
from games.models import Notice, Seat
from games.models.blocks import Block
from games.models.clubs import Announcement, Exclusion, HostedTable, Membership
from games.models.ladders import Challenge, Rung
from games.models.mail import FailingAddress, Mailbox, Reply
from games.models.push import Device, MutedTopic
from games.models.ratings import Rating, RatingChange
from games.models.reports import Report
from games.models.reviews import Review
from games.models.rulings import Ruling
from games.models.talk import ChatLine, Note
from games.models.tournaments import LogLine, Player, Tournament
from games.models.webhooks import Webhook

USER_FIELDS = (
    *("username", "email", "time_zone", "date_joined", "last_login", "is_guest", "is_active", "is_staff"),
    *(
        "emblem",
        "away_until",
        "away_year",
        "away_spent",
        "confirm_moves",
        "play_only_move",
        "auto_next_table",
    ),
    *("mail_mode", "digest_hour", "quiet_from", "quiet_until"),
)
ACCOUNT_FIELDS: dict[type[Model], tuple[str, ...]] = {User: USER_FIELDS, Mailbox: ("digest_minute",)}
CHALLENGE_FIELDS = "table club game=slug challenger_seat created_at settled_at climbed"
WEBHOOK_FIELDS = ("host", "types", "shape", "created_at", "active", "off_reason", "succeeded_at")


@dataclass(frozen=True)
class Section:
    """One list in the export."""

    model: type[Model]
    # The lookup from the model to the person.
    owner: str
    # Separated by spaces. `name=lookup` exports a field under another name.
    fields: str

    @property
    def lookups(self) -> dict[str, str]:
        return {field.partition("=")[0]: field.rpartition("=")[2] for field in self.fields.split()}

    def rows(self, user: User) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.owner: user})

    def read(self, user: User) -> list[dict[str, Any]]:
        lookups = self.lookups
        rows = self.rows(user).order_by("pk").values_list(*lookups.values())
        return [dict(zip(lookups, row, strict=True)) for row in rows]


SECTIONS = {
    "addresses": Section(EmailAddress, "user", "email verified primary"),
    "failing_addresses": Section(FailingAddress, "address__user", "email=address__email reason since"),
    "account_mail": Section(AccountMail, "user", "kind address text created_at"),
    "two_factor": Section(Authenticator, "user", "type created_at last_used_at"),
    "guest_pass": Section(GuestPass, "user", "seen_at"),
    "signup_links": Section(SignupLink, "maker", "created_at expires_at used_at"),
    "tokens": Section(Token, "user", "name scopes created_at expires_at last_used_at"),
    "apps": Section(Client, "owner", "name created_at type redirect_uris"),
    "app_access": Section(AppToken, "user", "app=client__name type scopes created_at expires_at"),
    "bot_accounts": Section(User, "owner", "username date_joined is_active"),
    "blocked": Section(Block, "by", "name=blocked__username"),
    "reports": Section(Report, "by", "reason created_at name=about__username table seat"),
    "ratings": Section(Rating, "user", "points games game=slug mu sigma"),
    "rating_changes": Section(RatingChange, "rating__user", "table at gained points"),
    "notices": Section(Notice, "user", "kind table created_at mailed_at from_seat detail mail mail_error"),
    "devices": Section(Device, "user", "browser system created_at succeeded_at error"),
    "muted_topics": Section(MutedTopic, "user", "topic"),
    "replies": Section(Reply, "user", "table received_at played refusal message_id"),
    "seats": Section(Seat, "user", "table number status left entropy play_only_move"),
    "chat": Section(ChatLine, "author", "table text created_at"),
    "notes": Section(Note, "user", "table text"),
    "clubs": Section(Membership, "user", "club name=club__name organiser joined_at"),
    "removed_from_clubs": Section(Exclusion, "user", "club created_at"),
    "announcements": Section(Announcement, "author", "club text created_at"),
    "ladders": Section(Rung, "member__user", "club=member__club game=slug order"),
    "challenges_made": Section(Challenge, "challenger", CHALLENGE_FIELDS),
    "challenges_faced": Section(Challenge, "defender", CHALLENGE_FIELDS),
    "tables_organised": Section(HostedTable, "organiser", "table kind club"),
    "rulings": Section(Ruling, "by", "table kind reason created_at seat seconds"),
    "replaced_at": Section(Ruling, "outgoing", "table seat reason created_at"),
    "tournaments_made": Section(
        Tournament,
        "organiser",
        "id name edition club status created_at started_at finished_at game=slug format seats options clock "
        "rated partners duplicate at_once size rounds",
    ),
    "tournament_entries": Section(
        Player,
        "user",
        "tournament name=tournament__name status entered_at confirmed_at place "
        "partner_name=partner__username",
    ),
    "tournament_rulings": Section(LogLine, "by", "tournament kind created_at reason"),
    "substitutes_asked": Section(Player, "asked_by", "tournament name=user__username reason"),
    "reviews": Section(Review, "user", "table findings"),
}


def read(user: User) -> dict[str, Any]:
    account = {name: getattr(user, name) for name in USER_FIELDS}
    mailbox = Mailbox.objects.filter(user=user).first() or Mailbox()
    account |= {name: getattr(mailbox, name) for name in ACCOUNT_FIELDS[Mailbox]}
    data: dict[str, Any] = {name: section.read(user) for name, section in SECTIONS.items()}
    data["blocked"] = [block["name"] for block in data["blocked"]]
    webhooks = Webhook.objects.filter(user=user)
    data["webhooks"] = [{name: getattr(webhook, name) for name in WEBHOOK_FIELDS} for webhook in webhooks]
    return {"account": account} | data


def is_more_than(user: User, most: int) -> bool:
    """Whether any list is longer than this. It counts no further."""
    return any(section.rows(user)[most:].exists() for section in SECTIONS.values())
