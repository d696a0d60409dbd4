"""The long run of faults, on Linux: python -m benchmarks.faults [--seed S] [--only PART] [--stack STACK]

Both stacks run at once, with the default sweep. It exits with 1 if anything is wrong.
"""

import argparse
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from tests.faults import checks, faults, recovery, trial
from tests.faults.rig import STACKS, running

RESUME_SECONDS = 30
Report = tuple[list[str], list[str]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=6, help="each has every kind of fault")
    parser.add_argument("--gap", type=float, default=2, help="mean seconds from one fault to the next")
    parser.add_argument("--pace", type=float, default=0.7, help="seconds that a client rests after a move")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--stack", choices=STACKS)
    options = parser.parse_args()
    stacks = [options.stack] if options.stack else STACKS
    folder = Path(tempfile.mkdtemp(prefix="kingpost-faults-"))
    print(f"Seed {options.seed}. The sites' logs are in {folder}.", flush=True)
    failed = False
    for part in [options.only] if options.only else PARTS:
        with ThreadPoolExecutor() as threads:
            jobs = [threads.submit(PARTS[part], stack, folder / part / stack, options) for stack in stacks]
            for stack, job in zip(stacks, jobs, strict=True):
                figures, problems = ([], [repr(job.exception())]) if job.exception() else job.result()
                print(f"{stack}, {part}:", *figures, *problems or ["Nothing wrong."], sep="\n  ", flush=True)
                failed |= bool(problems)
    return int(failed)


def run_trial(stack: str, folder: Path, options: argparse.Namespace) -> Report:
    plan = faults.schedule(stack, Random(options.seed), options.rounds, options.gap, repeats=3)
    kinds = Counter(fault.kind for round_of_faults in plan for fault in round_of_faults)
    began = time.monotonic()
    # Each fault leaves a table open, so a long run would pass the usual limit.
    with running(stack, folder, KINGPOST_MAIL_DELAY=5, KINGPOST_MAX_TABLES=100_000) as rig:
        ledger = trial.run(rig, plan, options.seed, options.pace)
        figures = [
            f"{kinds.total()} faults: {dict(sorted(kinds.items()))}",
            f"{len(ledger.acknowledged)} moves acknowledged at {len(ledger.played)} tables",
            f"{len(ledger.left_open)} turns left open",
            f"{len(rig.smtp.messages)} mails, {len({m['Message-ID'] for m in rig.smtp.messages})} distinct",
            f"answers by status (0 for none): {dict(sorted(ledger.statuses().items()))}",
            f"{time.monotonic() - began:.0f} s",
        ]
        return figures, checks.problems(rig, ledger)


def time_recovery(stack: str, folder: Path, _options: argparse.Namespace) -> Report:
    with running(stack, folder) as rig:
        cases = [
            recovery.claimed_move,
            recovery.claimed_mail,
            *[recovery.long_redis_outage] * bool(rig.redis),
        ]
        times = {case.__name__: case(rig) for case in cases}
    slow = [f"{name} took over {RESUME_SECONDS} s." for name in times if times[name] > RESUME_SECONDS]
    return [f"{name}: {seconds:.1f} s" for name, seconds in times.items()], slow


PARTS = {"trial": run_trial, "recovery": time_recovery}

if __name__ == "__main__":
    raise SystemExit(main())
