"""Keeps child processes running until it is told to stop.

Children are forked, so they share the memory of whatever this process has already imported.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import socket
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess

from config.roles import lifeline

_TICK = 0.2
_FIRST_DELAY, _LONGEST_DELAY = 0.25, 10
_HEALTHY_SECONDS = 20
_STOP_SECONDS = 6
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

# The supervisor's sockets. A child closes its copies, or they would stay open after the supervisor died.
_sockets: set[socket.socket] = set()


@dataclass
class Child:
    """One role, through all its restarts."""

    name: str
    arguments: list[str]
    descriptors: tuple[int, ...] = ()
    process: BaseProcess = field(init=False)
    line: socket.socket = field(init=False)
    started_at: float = 0
    restart_at: float | None = None
    delay: float = _FIRST_DELAY

    def start(self) -> None:
        self.line, theirs = socket.socketpair()
        _sockets.add(self.line)
        # The collector writes to each object that it visits, which would make the child copy every page.
        gc.freeze()
        # Until the child has its own handlers, a signal would run the supervisor's and be lost.
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        with theirs:
            self.process = multiprocessing.get_context("fork").Process(target=self._run, args=[theirs])
            self.process.start()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        self.started_at, self.restart_at = time.monotonic(), None

    def _run(self, line: socket.socket) -> None:
        """In the child: behave as if the command had been started again with this role's arguments."""
        # Ctrl-C and a hang-up are sent to the whole process group. The supervisor stops its children itself.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        for inherited in _sockets:
            if inherited.fileno() in self.descriptors:
                inherited.detach()
            inherited.close()
        os.environ[lifeline.VARIABLE] = str(line.detach())
        sys.argv[1:] = self.arguments
        # So that `ps` shows the role. On macOS the library uses frameworks that crash after a fork.
        if sys.platform == "linux":
            from setproctitle import setproctitle

            setproctitle(" ".join(sys.argv))
        runpy.run_path(sys.argv[0], run_name="__main__")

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
        elif (status := self.process.exitcode) is not None:
            self.line.close()
            _sockets.discard(self.line)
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


def keep_from_children(listener: socket.socket) -> None:
    """Only a child that lists this socket in its `descriptors` gets it."""
    _sockets.add(listener)


def supervise(first: Child, *others: Child, preparation: Child | None = None) -> int:
    """Run `preparation` to its end, then `first`, and start the others once that is ready.

    If either fails before then, it has already printed the reason, so just return its exit status.
    """
    stop_signals: list[int] = []
    for number in _STOP_SIGNALS:
        # Under nohup, a hang-up stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _frame: stop_signals.append(received))
    try:
        for child in filter(None, (preparation, first)):
            child.start()
            while not child.wait_until_ready(_TICK):
                if stop_signals:
                    return 0
                if (status := child.process.exitcode) is not None:
                    return max(status, 1)
        for child in others:
            child.start()
        while not stop_signals:
            for child in (first, *others):
                child.keep_running()
            if preparation:
                preparation.process.join(0)
            time.sleep(_TICK)
        return 0
    finally:
        _stop(multiprocessing.active_children())


def _stop(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
        process.join()
