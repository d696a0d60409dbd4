"""Deadlines that all fall due at once, handled by the real workers: 1,000 of them, then 10,000.

python -m benchmarks.speed.deadlines [--postgres]
"""

import time

from django.db.models import Count
from django.utils import timezone

from benchmarks.speed import SITE, STACK, crowd
from benchmarks.speed.scripts import people
from games.domain.clock import Stage
from games.models import Entry, Notice, Seat
from tests.cast import start_table
from tests.harness.programs import wait_for


def fall_due(count: int) -> float:
    """Seconds until every timeout has fallen and its stand-in has moved."""
    last_entry = Entry.objects.order_by("pk").last().pk
    copies = Seat.objects.filter(table__id__startswith="copy", awaited=True, number=0)
    now, started = timezone.now(), time.perf_counter()
    chosen = list(copies.values_list("pk", flat=True)[:count])
    Seat.objects.filter(pk__in=chosen).update(
        deadline=now, clock_due_at=now, warnings_given=Stage.LAST_WARNING
    )
    new = Entry.objects.filter(pk__gt=last_entry)

    def all_moved() -> bool:
        time.sleep(0.5)
        return new.count() >= 2 * count

    wait_for(all_moved, "the timeouts", timeout=1800)
    seconds = time.perf_counter() - started
    time.sleep(3)
    done = new.values("kind").annotate(entries=Count("pk"), tables=Count("table", distinct=True))
    tally = sorted(done.values_list("kind", "entries", "tables"))
    assert tally == [("move", count, count), ("timeout", count, count)], f"{tally}\n{SITE.log()[-2000:]}"
    return seconds


def main() -> None:
    users = people("model", 2)
    model = start_table("john-o-groats", *users)
    Notice.objects.update(mail_due_at=None)
    crowd.copy_people(users[0])
    crowd.copy_table(model, range(11_000))
    SITE.env |= {"KINGPOST_SWEEP_SECONDS": 2, "KINGPOST_MAIL_DELAY": 3600}
    SITE.start()
    time.sleep(8)
    few, many = fall_due(1000), fall_due(10_000)
    print(f"On {STACK}, once each: 1,000 in {few:.1f} s and 10,000 in {many:.1f} s, {many / few:.1f} times")


if __name__ == "__main__":
    main()
