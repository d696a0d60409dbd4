"""Seconds that a site takes to recover. Each fault falls at the worst moment, just after a claim."""

import asyncio
import email
import signal
import time

from tests.faults.clients import BOT, EAST, Client, Ledger
from tests.harness.programs import wait_for

LONG_OUTAGE_SECONDS = 60


def _seconds_until(condition, what):
    began = time.monotonic()
    wait_for(lambda: condition() or time.sleep(0.2), what, 120)
    return time.monotonic() - began


def _open_for_a_bot(rig):
    return Client(rig, Ledger(), "east").open("john-o-groats", [BOT, EAST])


def _bot_has_moved(rig, table_id):
    return rig.sql("SELECT 1 FROM games_entry WHERE table_id = ? AND kind = 'move'", table_id)


def claimed_move(rig):
    """The bots' worker is killed with a leased move in hand, so no message for it is left."""
    rig.signal("bots", signal.SIGSTOP)
    try:
        table_id = _open_for_a_bot(rig)
        leased = "SELECT 1 FROM games_seat WHERE table_id = ? AND move_due_at > turn_started_at"
        _seconds_until(lambda: rig.sql(leased, table_id), "the sweep to lease the move")
        # The sweep sends its message just after it takes the lease.
        time.sleep(1)
        if rig.redis:
            rig.redis.flush()
        for message in rig.site.data_dir.glob("queue/bots/*.json"):
            message.unlink()
    finally:
        rig.signal("bots")
    return _seconds_until(lambda: _bot_has_moved(rig, table_id), "the bot's move")


def claimed_mail(rig):
    """The chores worker is killed while the SMTP server keeps it waiting. The same mail must come again."""
    held = []

    async def hold(server, session, envelope):
        held.append(email.message_from_bytes(envelope.content)["Message-ID"].strip())
        await asyncio.sleep(60)

    rig.smtp.handle_DATA = hold
    east = Client(rig, Ledger(), "east")
    east.open("john-o-groats", [EAST, {"user": "west"}])
    wait_for(lambda: held, "a mail to be under way")
    rig.signal("chores")
    del rig.smtp.handle_DATA
    return _seconds_until(lambda: any(held[0] in m["Message-ID"] for m in rig.smtp.messages), "the mail")


def long_redis_outage(rig):
    rig.redis.stop()
    table_id = _open_for_a_bot(rig)
    time.sleep(LONG_OUTAGE_SECONDS)
    rig.redis.start()
    return _seconds_until(lambda: _bot_has_moved(rig, table_id), "the bot's move")
