"""Notices that are about no table. Their `detail` says what they are about, and this puts them into words."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse

from games.domain import off_reasons
from games.models import Notice
from games.models.clubs import Announcement
from games.models.tournaments import Player, Tournament

Kind = Notice.Kind
# Of an announcement. It must fit a push and a line of mail.
LONGEST_QUOTE = 300
_TOURNAMENTS: dict[str, str] = {
    Kind.NEW_TABLES: "Your next games in {name} have started.",
    Kind.PARTNER_ASKED: "You were asked to be someone's partner in {name}.",
    Kind.SUBSTITUTE_ASKED: "An organiser asks you to take a player's place in {name}. Answer on its page.",
    Kind.ENTRY_LAPSING: "{name} has yet to start. If you still want to play, say so on its page this week.",
    Kind.ENTRY_ENDED: "You are no longer entered in {name}.",
    Kind.TOURNAMENT_OVER: "{name} is over.",
}


@dataclass(frozen=True)
class News:
    title: str
    sentence: str
    url: str


def of(notice: Notice) -> News:
    if notice.kind in _TOURNAMENTS:
        return _of_tournament(notice)
    if notice.kind == Kind.ANNOUNCEMENT:
        return _of_announcement(notice)
    sentence = f"{off_reasons.notice_text(notice.detail)} You can switch it on again in your settings."
    return News("Your webhooks", sentence.strip(), settings.KINGPOST_SITE_URL + reverse("webhooks"))


def still_matters(notice: Notice) -> bool:
    return notice.kind != Kind.ANNOUNCEMENT or _announcement(notice) is not None


def _announcement(notice: Notice) -> Announcement | None:
    """None if it has been taken down, or its reader has left the club."""
    readable = Announcement.objects.filter(club__memberships__user=notice.user_id).exclude(text="")
    number = int(notice.detail) if notice.detail.isdecimal() else 0
    return readable.filter(pk=number).select_related("club", "author").first()


def _of_announcement(notice: Notice) -> News:
    posted = _announcement(notice)
    if posted is None:
        return News("Your clubs", "The announcement has been taken down.", f"{settings.KINGPOST_SITE_URL}/")
    text = " ".join(posted.text.split())
    if len(text) > LONGEST_QUOTE:
        text = f"{text[:LONGEST_QUOTE]}… The rest is on the club's page."
    return News(posted.club.name, f"{posted.author.username} writes: {text}", f"{posted.club.url}news/")


def _of_tournament(notice: Notice) -> News:
    tournament = Tournament.objects.filter(pk=notice.detail).first()
    if tournament is None:
        return News("A tournament", "The tournament no longer exists.", f"{settings.KINGPOST_SITE_URL}/")
    words, place = _TOURNAMENTS[notice.kind], None
    askers = Player.objects.filter(tournament=tournament, partner=notice.user_id, user__is_active=True)
    if notice.kind == Kind.PARTNER_ASKED and (asker := askers.order_by("confirmed_at").last()):
        sentence = f"{asker.name} asks you to be their partner in {tournament}. Answer on its page."
        return News(str(tournament), sentence, tournament.url)
    if notice.kind == Kind.TOURNAMENT_OVER:
        places = Player.objects.filter(tournament=tournament, user=notice.user_id).values_list("place")
        (place,) = places.first() or (None,)
        if tournament.status == Tournament.Status.CANCELLED:
            words = "{name} was cancelled."
        elif place:
            words = (
                "{name} is over, and you won it." if place == 1 else "{name} is over. Your place: {place}."
            )
    return News(str(tournament), words.format(name=tournament, place=place), tournament.url)
