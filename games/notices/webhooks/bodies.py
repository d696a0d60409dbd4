"""What a webhook is sent: the feed's event, or a line for a chat room. Neither holds a card."""

import html
import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from rest_framework.utils.encoders import JSONEncoder

from games.models import Notice
from games.models.webhooks import Webhook
from games.notices import feed
from games.wording import endings

TEST = "test"
WORDS: dict[str, str] = {
    Notice.Kind.INVITED: "you are invited to play",
    Notice.Kind.DECLINED: "a seat is open again",
    Notice.Kind.CANCELLED: "the table was cancelled",
    Notice.Kind.EXPIRED: "the table never filled",
    Notice.Kind.REMOVED: "you no longer have your seat",
    Notice.Kind.STARTED: "the game has started",
    Notice.Kind.YOUR_TURN: "it is your turn",
    Notice.Kind.QUEUE_DROPPED: "your queued moves no longer fit",
    Notice.Kind.POKED: "a player is waiting for you",
    Notice.Kind.FIRST_WARNING: "your time is running out",
    Notice.Kind.LAST_WARNING: "your time is almost up",
    Notice.Kind.LONG_SILENCE: "the table has waited a long time for you",
    Notice.Kind.TIMED_OUT: "you ran out of time",
    Notice.Kind.GAME_OVER: "the game is over",
    Notice.Kind.WEBHOOK_OFF: "one of your webhooks was switched off",
    Notice.Kind.RULING: "there has been a ruling at your table",
    Notice.Kind.PAUSE_ASKED: "a player asks for a pause",
    Notice.Kind.CHALLENGED: "you are challenged on a ladder",
    Notice.Kind.ANNOUNCEMENT: "your club has an announcement",
    Notice.Kind.NEW_TABLES: "your next tournament games have started",
    Notice.Kind.PARTNER_ASKED: "you are asked to be a partner in a tournament",
    Notice.Kind.SUBSTITUTE_ASKED: "you are asked to be a substitute in a tournament",
    Notice.Kind.ENTRY_LAPSING: "your entry to a tournament is about to lapse",
    Notice.Kind.ENTRY_ENDED: "you are no longer entered in a tournament",
    Notice.Kind.TOURNAMENT_OVER: "a tournament of yours has ended",
}


def of_notice(webhook: Webhook, notice: Notice) -> str:
    # Leave out the notice's detail, because other people may read the chat room.
    words = WORDS.get(notice.kind, "there is news")
    if notice.table:
        words += f" ({notice.table.game.title})"
        if notice.kind == Notice.Kind.GAME_OVER and (ending := endings.of(notice.table, notice.user_id)):
            words += f". {ending.verdict.removesuffix('.')}"
    return _body(webhook, notice.kind, notice.created_at, feed.event(notice), words)


def of_test(webhook: Webhook, now: datetime) -> str:
    return _body(webhook, TEST, now, {"type": TEST, "at": now, "table": None}, "this webhook works")


def _body(webhook: Webhook, kind: str, at: datetime, event: Mapping[str, Any], words: str) -> str:
    line, link = f"{webhook.user.username}, {words}.", event.get("url")
    body: dict[str, Any] = {"type": kind, "timestamp": at, "data": event}
    if webhook.shape == Webhook.Shape.DISCORD:
        body = _discord(line, link)
    elif webhook.shape == Webhook.Shape.SLACK:
        body = _slack(line, link)
    return json.dumps(body, cls=JSONEncoder)


def _discord(line: str, link: str | None) -> dict[str, Any]:
    text = re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", _without_mentions(line))
    # The angle brackets stop a preview.
    return {"content": f"{text} <{link}>" if link else text, "allowed_mentions": {"parse": []}}


def _slack(line: str, link: str | None) -> dict[str, Any]:
    # Every Slack mention starts with "<".
    text = html.escape(_without_mentions(line), quote=False)
    return {"text": f"{text} {link}" if link else text, "mrkdwn": False, "unfurl_links": False}


def _without_mentions(line: str) -> str:
    """Break up @names, because some chat servers that accept these formats turn them into mentions."""
    return line.replace("@", "@\N{ZERO WIDTH SPACE}")
