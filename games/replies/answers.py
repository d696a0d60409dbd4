"""Answers a player's reply by mail, to say why no move was made or that it is still their turn."""

from django.core.mail import EmailMessage
from django.db.models import F
from django.utils import timezone

from games.models.mail import Reply
from games.notices.email import compose, leases, smtp
from games.notices.email.envelope import Envelope
from games.perspective import Perspective
from games.replies.match_moves import BETWEEN_LABELS
from games.store import lookup, mail_addresses
from games.wording.nicknames import with_nicknames


def send_answer(reply_id: int) -> None:
    now, row = timezone.now(), Reply.objects.filter(pk=reply_id)
    if not row.filter(answer_due_at__lte=now).update(answer_due_at=now + smtp.LEASE):
        return
    reply = row.select_related("user").get()
    address = mail_addresses.mail_status(reply.user).address
    seen = Perspective(with_nicknames(lookup.table(reply.table_id)), reply.user_id)
    failure = None
    if address and seen.seat and (reply.refusal or seen.my_turn):
        envelope = Envelope(reply.user, address, reply.key[:24], answers=reply.message_id)
        with leases.renewing(lambda: row.update(answer_due_at=timezone.now() + smtp.LEASE)):
            failure = smtp.send(lambda: _answer(envelope, reply, seen))
        if failure and failure.blame is smtp.Blame.REFUSED:
            mail_addresses.record_failure(reply.user, address, failure.reason)
    if failure and failure.worth_retrying(reply.answer_attempts, now - reply.received_at):
        retry_at = failure.retry_at(timezone.now(), reply.answer_attempts)
        row.update(answer_due_at=retry_at, answer_attempts=F("answer_attempts") + 1)
    else:
        row.update(answer_due_at=None)


def _answer(envelope: Envelope, reply: Reply, seen: Perspective) -> EmailMessage:
    state = "It is your turn, and your choices are below." if seen.my_turn else "It is not your turn now."
    several = seen.table.game.match and BETWEEN_LABELS in reply.played
    made = f"Your moves were made: {reply.played}." if several else f"Your move was made: {reply.played}."
    if reply.played and reply.refusal:
        said = [made, f"The rest of your reply was not played. {reply.refusal}", state]
        return compose.about_table(envelope, seen, "Not all played", said)
    if reply.played:
        return compose.about_table(envelope, seen, "Still your turn", [made, "It is still your turn."])
    return compose.about_table(envelope, seen, "No move made", [f"No move was made. {reply.refusal}", state])
