"""What becomes of a mail that has arrived: a move, an answer, or nothing at all."""

import hashlib
import logging
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.domain.refusals import Refusal
from games.models import Seat, Table
from games.models.mail import Reply
from games.notices.email import choices, reply_addresses
from games.notices.email.reply_addresses import Token
from games.notices.email.smtp import Blame
from games.perspective import Perspective
from games.replies import bounces, incoming, match_moves, senders
from games.replies.incoming import Incoming
from games.services.playing import play
from games.store import lookup, mail_addresses
from games.wording.nicknames import by_nickname, with_nicknames
from games.work import enqueue

logger = logging.getLogger(__name__)

SEND_ANSWER = "games.tasks.replies.send_answer"
# Stops an endless exchange with an auto-responder that does not identify itself.
MOST_REFUSALS_AN_HOUR = 10
STALE = match_moves.STALE


class Disposition(StrEnum):
    PLAYED = "the move was made"
    PARTLY_PLAYED = "some of the moves were made, and the player is told why not all"
    REFUSED = "no move was made, and the player is told why"
    REPEATED = "ignored: it has been delivered before"
    AUTOMATIC = "ignored: it is an auto-reply or a bounce"
    BOUNCED = "a bounce: the address is marked as failing"
    UNDELIVERED = "a bounce that does not show the address to be bad"
    NO_TOKEN = "ignored: it is not addressed to a valid reply address"
    WRONG_SENDER = "ignored: it is not from the player's verified address"
    TOO_MANY = "no move was made, and the player has had enough answers for one hour"


def receive(raw: bytes) -> Disposition:
    """Act on one mail. Answers go only to the verified address, never to a sender who may be forged."""
    outcome = _receive(incoming.read(raw))
    logger.info("A mail arrived: %s.", outcome)
    return outcome


def _receive(mail: Incoming) -> Disposition:
    if mail.automatic:
        if (blame := bounces.handle(mail)) is None:
            return Disposition.AUTOMATIC
        return Disposition.BOUNCED if blame is Blame.REFUSED else Disposition.UNDELIVERED
    token = reply_addresses.find_token(mail.recipients)
    if token is None or token.seat.user is None:
        return Disposition.NO_TOKEN
    user = token.seat.user
    address = mail_addresses.mail_status(user).address
    if address is None:
        return Disposition.WRONG_SENDER
    if not senders.same_mailbox(mail.sender, address):
        _tell_of_wrong_sender(user, token, mail.sender, address)
        return Disposition.WRONG_SENDER
    # One transaction, so that the move is never saved without the `Reply` row that stops a repeat.
    with transaction.atomic():
        reply = _remember(user, token, mail.message_id, (mail.message_id or mail.date, mail.lines))
        return _act(reply, user, token, mail) if reply else Disposition.REPEATED


def _remember(user: User, token: Token, message_id: str, identity: tuple[object, ...]) -> Reply | None:
    """Record the reply, or return None if one with this token and identity has come before."""
    reply, is_new = Reply.objects.get_or_create(
        key=hashlib.sha256(ascii((token.seat.pk, token.prompt_number, *identity)).encode()).hexdigest(),
        defaults={
            "user": user,
            "table_id": token.seat.table_id,
            "message_id": message_id,
            "received_at": timezone.now(),
        },
    )
    return reply if is_new else None


@transaction.atomic
def _tell_of_wrong_sender(user: User, token: Token, sender: str, address: str) -> None:
    """Tell the player only once per token, so that someone who saw a turn mail cannot flood them."""
    if reply := _remember(user, token, "", ("wrong sender",)):
        reply.refusal = (
            f"A reply came from {sender[:100] or 'an unknown address'}. "
            f"Only replies from your verified address, {address}, are played."
        )
        _save(reply, answered=_may_be_refused_again(reply))


def _may_be_refused_again(reply: Reply) -> bool:
    lately = Reply.objects.filter(user=reply.user_id, received_at__gt=reply.received_at - timedelta(hours=1))
    return lately.exclude(refusal="").count() < MOST_REFUSALS_AN_HOUR


def _save(reply: Reply, answered: bool) -> None:
    if answered:
        reply.answer_due_at = reply.received_at
        enqueue.after_commit(SEND_ANSWER, reply.pk)
    reply.save()


def _act(reply: Reply, user: User, token: Token, mail: Incoming) -> Disposition:
    try:
        reply.played, reply.refusal = _play(user, token, mail)
    except Refusal as refusal:
        reply.refusal = refusal.detail
    if not reply.played:
        answered = _may_be_refused_again(reply)
        outcome = Disposition.REFUSED if answered else Disposition.TOO_MANY
    elif reply.refusal:
        answered, outcome = _may_be_refused_again(reply), Disposition.PARTLY_PLAYED
    else:
        # A turn of several moves gets only one turn mail, so we send the next choices as an answer.
        seat = Seat.objects.get(pk=token.seat.pk)
        answered = seat.awaits_person and seat.turn == token.seat.turn and not seat.plays_itself
        outcome = Disposition.PLAYED
    _save(reply, answered)
    return outcome


def _play(user: User, token: Token, mail: Incoming) -> tuple[str, str]:
    """The label of the move. In a match, those of the moves, and why any others were not made."""
    seen = Perspective(with_nicknames(lookup.table(token.seat.table_id)), user.pk)
    if seen.table.status != Table.Status.PLAYING:
        raise Refusal("The game is over.")
    if seen.table.game.match:
        played, reasons = match_moves.play_reply(seen, token, mail.lines)
        return match_moves.BETWEEN_LABELS.join(played), " ".join(reasons)
    if seen.seat is None or reply_addresses.prompt_code(seen.seat) != token.prompt_number or not seen.choices:
        raise Refusal(STALE)
    written = choices.with_names(seen.choices, seen.table.game, seen.table.names)
    lines = [by_nickname(line, seen.table) for line in mail.lines]
    meant = choices.meaning(lines, seen.choices, seen.table.game, written)
    if meant.choice is None:
        raise Refusal(meant.doubt or seen.why_not(meant.illegal))
    if meant.by_number and token.fingerprint != reply_addresses.fingerprint(seen.choices):
        raise Refusal("Your choices have changed since the mail that you answered.")
    play.make_move(seen.table.id, user, meant.choice.move, seen.seat.prompt)
    return meant.choice.label, ""
