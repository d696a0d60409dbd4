"""What becomes of a mail that has arrived: a move, an answer, or nothing at all."""

import hashlib
import logging
import re
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import lookup, reach
from games.models import Notice, Table
from games.models.mail import Reply
from games.notices import marks
from games.perspective import Perspective
from games.refusals import Refusal
from games.replies import addresses, choices, incoming
from games.replies.addresses import Token
from games.replies.incoming import Incoming
from games.services import play, wake

logger = logging.getLogger(__name__)

SEND_ANSWER = "games.tasks.replies.send_answer"
# Ends the exchange with an auto-responder that does not say what it is.
MOST_REFUSALS_AN_HOUR = 10
STALE = "The game has moved on since the mail that you answered."


class Outcome(StrEnum):
    PLAYED = "the move was made"
    REFUSED = "no move was made, and the player is told why"
    REPEATED = "ignored: it has been delivered before"
    AUTOMATIC = "ignored: it is an auto-reply or a bounce"
    BOUNCED = "a bounce: the address is marked as failing"
    NO_TOKEN = "ignored: it is not addressed to a valid reply address"
    WRONG_SENDER = "ignored: it is not from the player's verified address"
    TOO_MANY = "no move was made, and the player has had enough answers for one hour"


def receive(raw: bytes) -> Outcome:
    """Only a player who has proved who they are is ever answered, so a forged sender gets no backscatter."""
    outcome = _receive(raw, incoming.read(raw))
    logger.info("A mail arrived: %s.", outcome)
    return outcome


def _receive(raw: bytes, mail: Incoming) -> Outcome:
    if mail.automatic:
        return Outcome.BOUNCED if mail.bounced and _note_bounce(raw, *mail.bounced) else Outcome.AUTOMATIC
    token = addresses.find_token(mail.recipients)
    if token is None or token.seat.user is None:
        return Outcome.NO_TOKEN
    user = token.seat.user
    address = reach.reach_of(user).address
    if address is None or mail.sender != address.lower():
        return Outcome.WRONG_SENDER
    identity = (token.seat.pk, token.prompt_number, mail.message_id or mail.date, mail.lines)
    # One transaction, so that the move and the memory of its mail stand or fall together.
    with transaction.atomic():
        reply, is_new = Reply.objects.get_or_create(
            key=hashlib.sha256(ascii(identity).encode()).hexdigest(),
            defaults={
                "user": user,
                "table_id": token.seat.table_id,
                "message_id": mail.message_id,
                "received_at": timezone.now(),
            },
        )
        return _act(reply, user, token, mail) if is_new else Outcome.REPEATED


def _act(reply: Reply, user: User, token: Token, mail: Incoming) -> Outcome:
    try:
        reply.played, table = _play(user, token, mail)
    except Refusal as refusal:
        reply.refusal = refusal.detail
        lately = Reply.objects.filter(user=user, received_at__gt=reply.received_at - timedelta(hours=1))
        answered = lately.exclude(refusal="").count() < MOST_REFUSALS_AN_HOUR
        outcome = Outcome.REFUSED if answered else Outcome.TOO_MANY
    else:
        # A turn of several moves has one turn mail, so the next prompt must come in an answer.
        seat = table.all_seats[token.seat.number]
        answered = seat.awaits_person and seat.turn == token.seat.turn and not seat.autoplay_at
        outcome = Outcome.PLAYED
    if answered:
        reply.answer_due_at = reply.received_at
        wake.after_commit(SEND_ANSWER, reply.pk)
    reply.save()
    return outcome


def _play(user: User, token: Token, mail: Incoming) -> tuple[str, Table]:
    """The label of the move, and the table after it."""
    seen = Perspective(lookup.table(token.seat.table_id), user.pk)
    if seen.table.status != Table.Status.PLAYING:
        raise Refusal("The game is over.")
    if seen.seat is None or addresses.prompt_code(seen.seat) != token.prompt_number or not seen.choices:
        raise Refusal(STALE)
    meant = choices.meaning(mail.lines, seen.choices, seen.table.game)
    if meant.choice is None:
        raise Refusal(meant.doubt or seen.why_not(meant.illegal))
    if meant.by_number and token.fingerprint != addresses.fingerprint(seen.choices):
        raise Refusal("Your choices have changed since the mail that you answered.")
    return meant.choice.label, play.make_move(seen.table.id, user, meant.choice.move, seen.seat.prompt)


def _note_bounce(raw: bytes, address: str, reason: str) -> bool:
    """Believed only if it quotes the Message-ID of a mail that was sent to that very address."""
    quoted = re.search(rb"<([0-9a-f]{32})\.([0-9]{1,18})@", raw[: incoming.MOST_BYTES])
    if quoted is None:
        return False
    notices = Notice.objects.filter(user=int(quoted[2]), mail_key=quoted[1].decode())
    notice = notices.select_related("user").first()
    if notice is None or (reach.reach_of(notice.user).address or "").lower() != address:
        return False
    reach.record_failure(notice.user, address, reason)
    # A warning that came back has warned nobody.
    sent = notices.filter(mail=Notice.Mail.SENT)
    marks.update_where(sent, mail=Notice.Mail.FAILED, mailed_at=None, mail_error=reason)
    return True
