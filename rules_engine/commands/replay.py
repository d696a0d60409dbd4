"""`kingpost replay`: checks record files, and prints their positions as JSON lines."""

import json
import os
import stat
import sys
from argparse import ArgumentParser
from collections import deque
from collections.abc import Iterable
from typing import NoReturn

from rules_engine import records
from rules_engine.phrases import printable
from rules_engine.referee import Position, Transition

PROGRAM = "kingpost replay"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(f"{message}. Usage: {PROGRAM} [--steps] FILE...")
        self.exit(2)


def main(argv: list[str]) -> int:
    """Exits 0 if every record replays, 1 if any does not, and 2 for bad arguments."""
    parser = _Parser(prog=PROGRAM, description="Check records, and print each one's last position as JSON.")
    parser.add_argument("--steps", action="store_true", help="print the opening and every later position")
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for standard input")
    try:
        arguments = parser.parse_intermixed_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        passed = [_replay(name, arguments.steps) for name in arguments.files]
    except OSError as error:
        # Python flushes once more as it exits, and would report the same failure in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _complain(f"The output cannot be written: {error.strerror}.")
        return 1
    return 0 if all(passed) else 1


def summary(position: Position) -> dict[str, object]:
    """One line of output. Nothing is hidden: it includes every seat's legal moves."""
    return {
        "over": position.over,
        "waiting_on": list(position.waiting_on),
        "legal_moves": [sorted(position.legal_moves(seat)) for seat in range(position.players)],
        "scores": list(position.scores),
        "winners": list(position.winners),
    }


def _replay(name: str, every_step: bool) -> bool:
    try:
        record = records.read(_contents(name))
        steps: Iterable[Transition] = records.transitions(record)
        # "verified" can be set in advance: a chance result that does not match the seed stops the replay
        # before its position is printed.
        fairness = {"seed_hash": record.seed_hash, "verified": record.seed is not None}
        if every_step and record.seed_hash is None:
            # Without these keys, the output can be compared byte for byte with another program's.
            fairness = {}
        for step in steps if every_step else deque(steps, maxlen=1):
            print(json.dumps(summary(step.position) | fairness), flush=True)
    except records.RecordError as error:
        _complain(f"{name}: {error}")
        return False
    return True


def _contents(name: str) -> bytes:
    """A file's bytes, up to one past the limit, so that an endless pipe is refused like a large file."""
    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-", opener=_open_at_once) as file:
            mode = os.fstat(file.fileno()).st_mode
            if stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
                raise records.RecordError("This is a device, not a file.")
            os.set_blocking(file.fileno(), True)
            return file.read(records.LARGEST_FILE + 1)
    except IsADirectoryError as error:
        raise records.RecordError("This is a folder. Name the records in it.") from error
    except OSError as error:
        raise records.RecordError(f"The file cannot be read: {error.strerror}.") from error


def _open_at_once(name: str, flags: int) -> int:
    # Opening a named pipe that nobody writes to would otherwise wait for ever.
    return os.open(name, flags | os.O_NONBLOCK)


def _complain(message: str) -> None:
    # A file's name may hold a line break or a terminal's control codes.
    print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)
