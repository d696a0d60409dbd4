"""What `kingpost serve` uses when it has served a little and then has nothing to do, on Linux.

python -m benchmarks.speed.idle [--postgres]
"""

import re
import time
from pathlib import Path

from benchmarks.speed import SITE, STACK
from benchmarks.speed.throughput import cpu_seconds
from tests.harness.remote import Remote

IDLE_SECONDS = 60


def megabytes(pid: int, measure: str) -> float:
    return (
        int(re.findall(rf"(?m)^{measure}: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[0]) / 1024
    )


def main() -> None:
    supervisor = SITE.start()
    player = Remote(SITE, SITE.adduser("north"))
    player.post("tables/", {"game": "four-kingdoms", "seats": [{"user": "north"}, *[{"bot": "hard"}] * 3]})
    player.session.get(SITE.url).raise_for_status()
    time.sleep(15)
    pids = {"supervisor": supervisor.pid, **SITE.children()}
    before = sum(map(cpu_seconds, pids.values()))
    time.sleep(IDLE_SECONDS)
    share = (sum(map(cpu_seconds, pids.values())) - before) / IDLE_SECONDS
    print({role: round(megabytes(pid, "Rss")) for role, pid in pids.items()})
    rss, pss = (sum(megabytes(pid, measure) for pid in pids.values()) for measure in ("Rss", "Pss"))
    print(f"Idle on {STACK}: {rss:.0f} MB resident ({pss:.0f} MB proportional), {share:.1%} of a core")


if __name__ == "__main__":
    main()
