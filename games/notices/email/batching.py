"""Decides which of a person's due notices are dropped, which are held for later, and which share a mail."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, time

from django.db import transaction
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.models.user import MailMode
from games.models import Notice, Table
from games.notices.email import mail_status, timing
from games.notices.email.preferences import preferences_of
from games.notices.quiet_hours import end_of_quiet
from games.notices.relevance import ABOUT_A_TURN, URGENT, WARNINGS, still_matters
from games.store import lookup
from games.store.mail_addresses import MailStatus
from games.wording.nicknames import with_nicknames

Kind = Notice.Kind
# News of a batch of tables shares one mail with the first turns at them.
WITH_TURNS = (*ABOUT_A_TURN, Kind.NEW_TABLES)
SENT_WITH_WARNINGS_ONLY = (*WARNINGS, Kind.TIMED_OUT, Kind.WEBHOOK_OFF)


def assign_batches(user: User, reach: MailStatus, now: datetime) -> None:
    """Give each notice that should be sent now the `mail_key` of the mail that will contain it."""
    with transaction.atomic():
        # Locked, so that two workers cannot split one batch into two mails.
        unsorted = Notice.objects.filter(user=user, mail_due_at__isnull=False, mail_key="")
        waiting = list(unsorted.select_for_update().order_by("pk"))
        due = [notice for notice in waiting if notice.mail_due_at and notice.mail_due_at <= now]
        # Held notices about a turn are sent together with that turn's last warning.
        warned = {(notice.table_id, notice.turn) for notice in due if notice.kind in URGENT}
        carried = [n for n in waiting if n.kind in ABOUT_A_TURN and (n.table_id, n.turn) in warned]
        due += [notice for notice in carried if notice not in due and notice.mail_held_at]
        going = _hold_or_release(user, deliverable(user, reach, due, tables_of(due)), carried, now)
        going += _sent_early(user, reach, waiting, going, carried, now)
        for batch in _batches(user, going):
            mail_status.update(batch, mail_key=_key(batch), mail_due_at=now)


def tables_of(notices: Sequence[Notice]) -> dict[str | None, Table]:
    table_ids = sorted({notice.table_id for notice in notices if notice.table_id})
    return {table.id: with_nicknames(table) for table in lookup.tables(table_ids)}


def deliverable(
    user: User, reach: MailStatus, notices: Sequence[Notice], tables: dict[str | None, Table]
) -> list[Notice]:
    """Close the notices that should not be mailed, and return the rest."""
    fates: dict[Notice.Mail, list[Notice]] = defaultdict(list)
    for notice in notices:
        fates[_fate(user, reach, notice, tables.get(notice.table_id))].append(notice)
    pending = fates.pop(Notice.Mail.PENDING, [])
    for fate, closing in fates.items():
        mail_status.close(closing, fate)
    return pending


def _fate(user: User, reach: MailStatus, notice: Notice, table: Table | None) -> Notice.Mail:
    if not still_matters(notice, table):
        return Notice.Mail.STALE
    if user.mail_mode == MailMode.NONE:
        return Notice.Mail.UNWANTED
    if user.mail_mode == MailMode.WARNINGS and notice.kind not in SENT_WITH_WARNINGS_ONLY:
        return Notice.Mail.UNWANTED
    if reach.address is None:
        return Notice.Mail.NO_ADDRESS
    return Notice.Mail.PENDING if reach.failure is None else Notice.Mail.FAILED


def _hold_or_release(user: User, notices: list[Notice], urgent: list[Notice], now: datetime) -> list[Notice]:
    if not notices:
        return []
    digest_at = None
    if user.mail_mode == MailMode.DIGEST:
        digest_at = time(user.digest_hour, preferences_of(user).digest_minute)
    quiet_until = end_of_quiet(now, user.quiet_from, user.quiet_until, user.zone)
    going = []
    for notice in notices:
        if notice in urgent:
            release = now
        elif digest_at is None:
            release = quiet_until or now
        elif notice.mail_held_at:
            release = now
        else:
            # Count from when it fell due. Otherwise a sweep just after digest time would delay it a day.
            release = timing.next_digest(notice.mail_due_at or now, digest_at, user.zone)
        if release > now or (digest_at is not None and notice not in urgent):
            notice.mail_held_at = notice.mail_held_at or now
            mail_status.update([notice], mail_held_at=notice.mail_held_at, mail_due_at=release)
        if release <= now:
            going.append(notice)
    return going


def _sent_early(
    user: User,
    reach: MailStatus,
    waiting: list[Notice],
    going: list[Notice],
    urgent: list[Notice],
    now: datetime,
) -> list[Notice]:
    """The notices of open turns that are not due yet, but can join a turn mail or digest that goes now.

    None join a last warning: it may go in quiet hours, and only a mail about one table can be replied to.
    """
    digest = user.mail_mode == MailMode.DIGEST
    if not any(notice not in urgent and (digest or notice.kind in WITH_TURNS) for notice in going):
        return []
    later = [notice for notice in waiting if notice.kind in ABOUT_A_TURN and notice not in going]
    tables = tables_of(later)
    taken = [n for n in later if _fate(user, reach, n, tables.get(n.table_id)) == Notice.Mail.PENDING]
    if digest:
        # Record them as held. Otherwise, if this digest is retried, they would wait for the next one.
        mail_status.update(taken, mail_held_at=now)
    return taken


def _batches(user: User, notices: list[Notice]) -> list[list[Notice]]:
    """A digest is one mail. Otherwise all turns share one, and each table with other news gets its own."""
    if user.mail_mode == MailMode.DIGEST:
        return [notices] if notices else []
    with_news = {notice.table_id for notice in notices if notice.kind not in WITH_TURNS}
    batches: dict[str | None, list[Notice]] = defaultdict(list)
    for notice in notices:
        batches[notice.table_id if notice.table_id in with_news else "turns"].append(notice)
    return list(batches.values())


def _key(batch: list[Notice]) -> str:
    """The key is unguessable, so a bounce that quotes it must come from someone who handled the mail."""
    members = sorted((notice.pk, notice.created_at.timestamp()) for notice in batch)
    return salted_hmac("mail", repr(members), algorithm="sha256").hexdigest()[:32]
