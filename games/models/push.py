"""The devices that get Web Push, what waits to be sent to them, and what each person wants sent."""

from urllib.parse import urlsplit

from django.conf import settings
from django.db import models

from games.models.notices import Notice
from games.models.tables import CODE_LENGTH, new_code
from games.models.talk import ChatLine

# Microsoft's endpoints can be longer than a webhook's address may be.
LONGEST_ENDPOINT = 2000


class Topic(models.TextChoices):
    TURNS = "turns", "It is my turn"
    WARNINGS = "warnings", "My time is running out"
    INVITATIONS = "invitations", "I am invited, or a table starts or falls through"
    RESULTS = "results", "A game ends"
    CHAT = "chat", "Somebody writes in the chat"
    OTHER = "other", "There is other news, such as from a club"


class Device(models.Model):
    """One browser's subscription. It lasts only as long as the session, token or app that added it."""

    id = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    session_key = models.CharField(max_length=40, default="", db_index=True)
    token = models.ForeignKey("accounts.Token", models.CASCADE, null=True, related_name="+")
    app = models.ForeignKey("allauth_idp_oidc.Client", models.CASCADE, null=True, related_name="+")

    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    # The browser's keys, in base64url.
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    # Guessed from the User-Agent header, to tell a person's devices apart. Either may be empty.
    browser = models.CharField(max_length=20, default="")
    system = models.CharField(max_length=20, default="")
    created_at = models.DateTimeField()

    # How far it has read in its owner's feed.
    cursor = models.PositiveBigIntegerField(default=0)
    # Only the sender that has the lease sends to it. Once past, this is when it was last served.
    leased_until = models.DateTimeField()
    # Nothing is sent before this, because of quiet hours or a failure.
    resting_until = models.DateTimeField()
    succeeded_at = models.DateTimeField(null=True)
    # How many attempts have failed since the last success, and why the latest did.
    failures = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=200, default="")

    def __str__(self) -> str:
        return f"device {self.id}"

    @property
    def host(self) -> str:
        """All that is ever shown of the endpoint, since the rest is a secret."""
        return urlsplit(self.endpoint).hostname or ""


class Push(models.Model):
    """A notice or a chat line that waits to go to one device. With neither, it is a test."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    line = models.ForeignKey(ChatLine, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "pushes"

    def __str__(self) -> str:
        return f"push to {self.device_id}"


class MutedTopic(models.Model):
    """A topic that a person does not want pushed. So a topic that is added later starts switched on."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=20, choices=Topic)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="topic_muted_once")]

    def __str__(self) -> str:
        return f"{self.topic} muted by {self.user_id}"
