"""`python -m benchmarks.four_kingdoms [PART ...]`, on one core. See benchmarks/README.md."""

import argparse
from time import process_time

from benchmarks.four_kingdoms import parts

PARTS = {
    "levels": parts.levels,
    "variations": parts.variations,
    "peer": parts.beside_peer,
    "budget": parts.budget,
    "solver": parts.solver,
    "review": parts.review,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.four_kingdoms")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every sample size")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}")
    for name in arguments.parts or PARTS:
        began = process_time()
        PARTS[name](arguments.scale)
        print(f"({name} took {process_time() - began:.0f} s of CPU)", flush=True)


if __name__ == "__main__":
    main()
