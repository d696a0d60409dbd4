"""Moves a second from 16 clients, against a bare view on the same server and against boardgame.io.

python -m benchmarks.speed.throughput [--postgres] [--peer]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.speed import SITE, STACK, load
from benchmarks.speed.scripts import people, scripted_game
from tests.harness.programs import free_port

CLIENTS, ROUNDS, MOVES_A_ROUND, WARM_UP = 16, 5, 30, 5
BENCHMARKS = Path(__file__).parents[1]


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peer_rate() -> float:
    """boardgame.io with its FlatFile store, which does not sync its writes, on a game that only counts."""
    with tempfile.TemporaryDirectory() as folder:
        packages = ["boardgame.io@0.50.2", "node-persist@4", "socket.io-client@4"]
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, *packages], check=True)
        program = shutil.copy(BENCHMARKS / "speed/peer.js", folder)
        arguments = map(str, (free_port(), CLIENTS, ROUNDS * MOVES_A_ROUND))
        output = subprocess.check_output(["node", program, *arguments], cwd=folder, timeout=600)
    return float(output.splitlines()[-1])


def main() -> None:
    total = WARM_UP + ROUNDS * MOVES_A_ROUND
    ours = [scripted_game(people(f"club{client}"), client, total) for client in range(CLIENTS)]
    bare = [[replace(call, path=f"/api/bare/{n}/") for call in script] for n, script in enumerate(ours)]
    SITE.program = sys.executable
    server = SITE.start("web", through=[BENCHMARKS / "bare_view.py"])
    tallies, cpu = {"Kingpost": load.Tally(), "Bare view": load.Tally()}, {"Kingpost": 0.0, "Bare view": 0.0}
    for scripts in (ours, bare):
        load.run(SITE.port, [script[:WARM_UP] for script in scripts], load.Tally())
    # Alternate between the two, so that other load on the machine affects both equally.
    for start in range(WARM_UP, total, MOVES_A_ROUND):
        for name, scripts in zip(tallies, (ours, bare), strict=True):
            before = cpu_seconds(server.pid)
            load.run(SITE.port, [script[start : start + MOVES_A_ROUND] for script in scripts], tallies[name])
            cpu[name] += cpu_seconds(server.pid) - before
    SITE.stop()
    for name, tally in tallies.items():
        print(f"{name} on {STACK}: {tally}, {cpu[name] / len(tally.latencies) * 1000:.1f} ms of CPU each")
    print(f"Against the bare view: {tallies['Kingpost'].rate / tallies['Bare view'].rate:.2f}")
    if "--peer" in sys.argv:
        rate = peer_rate()
        print(f"Against boardgame.io's {rate:.0f} a second: {tallies['Kingpost'].rate / rate:.2f}")


if __name__ == "__main__":
    main()
