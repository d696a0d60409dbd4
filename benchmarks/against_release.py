"""Speed and memory of this checkout against release 0.1.0, in one run.

python -m benchmarks.against_release [MEASURE ...] [--postgres] [--runs N]

The two take turns, so that a drift in the machine's speed affects both. Each runs on a new site.
"""

import argparse
import compileall
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.harness.environment import ROOT, clean_environment

RELEASE = "ff9babf"
MEASURES = ("moves", "idle", "small", "pages", "home", "mail", "timeouts", "outage", "neighbour")


def measure(checkout: Path, name: str, postgres: bool) -> dict[str, float]:
    command = [sys.executable, "-P", ROOT / "benchmarks/speed/measures.py", name, *["--postgres"] * postgres]
    printed = subprocess.check_output(command, cwd=checkout, env=clean_environment(PYTHONPATH=checkout))
    return json.loads(printed.splitlines()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", default=MEASURES, help=f"any of: {', '.join(MEASURES)}")
    parser.add_argument("--postgres", action="store_true", help="use PostgreSQL and Redis")
    parser.add_argument("--runs", type=int, default=1, help="how often to take each measure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="kingpost-release-") as release:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
        # Compiling at each start would add to the time and memory of whichever checkout lacked bytecode.
        for checkout in (release, ROOT):
            for package in ("accounts", "config", "games", "rules_engine"):
                compileall.compile_dir(Path(checkout, package), quiet=1)
        for name in options.measures:
            checkouts = (Path(release), ROOT)
            runs = [[measure(one, name, options.postgres) for one in checkouts] for _ in range(options.runs)]
            for figure in runs[0][0]:
                then, now = (statistics.median(run[side][figure] for run in runs) for side in (0, 1))
                ratios = ", ".join(f"{ours[figure] / theirs[figure]:.2f}" for theirs, ours in runs)
                print(f"{figure}: {now:.1f} against {then:.1f} (ratio in each run: {ratios})", flush=True)


if __name__ == "__main__":
    main()
