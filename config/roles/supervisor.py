"""Keeps child processes running until it is told to stop. It imports neither Django nor Celery."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from config.roles import lifeline

_TICK = 0.2
_FIRST_DELAY, _LONGEST_DELAY = 0.25, 10
_HEALTHY_SECONDS = 20
_STOP_SECONDS = 6


@dataclass
class Child:
    """One role, through all its restarts."""

    name: str
    arguments: list[str]
    descriptors: tuple[int, ...] = ()
    process: subprocess.Popen[bytes] = field(init=False)
    line: socket.socket = field(init=False)
    started_at: float = 0
    restart_at: float | None = None
    delay: float = _FIRST_DELAY

    def start(self) -> None:
        self.line, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                # The console script, not `-m config`, which a package in the working folder could shadow.
                [sys.executable, str(Path(sys.argv[0]).absolute()), *self.arguments],
                stdin=subprocess.DEVNULL,
                env=os.environ | {lifeline.VARIABLE: str(theirs.fileno())},
                pass_fds=(theirs.fileno(), *self.descriptors),
                # Ctrl-C is sent to the whole process group. Children ignore it, and the supervisor stops
                # them.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
            )
        self.started_at, self.restart_at = time.monotonic(), None

    def wait_until_ready(self, seconds: float) -> bool:
        self.line.settimeout(seconds)
        try:
            return bool(self.line.recv(1))
        except TimeoutError:
            return False

    def keep_running(self) -> None:
        now = time.monotonic()
        if self.restart_at is not None:
            if now >= self.restart_at:
                self.start()
        elif (status := self.process.poll()) is not None:
            self.line.close()
            if now - self.started_at > _HEALTHY_SECONDS:
                self.delay = _FIRST_DELAY
            cause = f"signal {-status}" if status < 0 else f"status {status}"
            # A log on a full disk must not stop the restart.
            with suppress(OSError):
                print(
                    f"The {self.name} ended with {cause}; restarting it in {self.delay:g} s.", file=sys.stderr
                )
            self.restart_at = now + self.delay
            self.delay = min(2 * self.delay, _LONGEST_DELAY)


def supervise(first: Child, *others: Child) -> int:
    """Run `first`, and start the others once it is ready.

    If `first` exits before it is ready, it has already printed the reason, so just return its exit status.
    """
    stop_signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a hang-up stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _frame: stop_signals.append(received))
    first.start()
    running = [first]
    try:
        while not first.wait_until_ready(_TICK):
            if stop_signals:
                return 0
            if first.process.poll() is not None:
                return max(first.process.returncode, 1)
        for child in others:
            child.start()
            running.append(child)
        while not stop_signals:
            for child in running:
                child.keep_running()
            time.sleep(_TICK)
        return 0
    finally:
        _stop([child.process for child in running])


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
