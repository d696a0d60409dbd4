"""The roles that only supervise others: `kingpost serve`, and `kingpost worker` with no queue named."""

import socket
from argparse import Namespace

from django.conf import settings

from config.http import address
from config.roles import preload
from config.roles.supervisor import Child, keep_from_children, supervise


def run(options: Namespace) -> int:
    # The supervisor owns the sockets, so that requests wait for a restarting web server and do not fail.
    first = address.listen(options.host, options.port)
    # Settings are first read here, after listening has decided the site's default URL.
    listeners = address.spread(first, settings.KINGPOST_WEB_PROCESSES)
    for listener in listeners:
        keep_from_children(listener)
    preload.for_site()
    return supervise(
        *(_web(options.host, listener, number) for number, listener in enumerate(listeners, 1)),
        _worker("chores", "--no-migrate", "--beat"),
        _worker("bots", "--no-migrate"),
        # Migrating and building static files take memory that Python never gives back.
        preparation=Child("preparation", ["web", "--prepare"]),
    )


def run_workers(options: Namespace) -> int:
    preload.for_workers()
    chores = _worker("chores") if options.migrate else _worker("chores", "--no-migrate")
    return supervise(chores, _worker("bots", "--no-migrate"))


def _web(host: str, listener: socket.socket, number: int) -> Child:
    descriptor = listener.fileno()
    arguments = ["web", "--no-migrate", f"--host={host}", f"--socket={descriptor}"]
    if number == 1:
        return Child("web server", arguments, (descriptor,))
    return Child(f"web server {number}", [*arguments, f"--number={number}"], (descriptor,))


def _worker(queue: str, *flags: str) -> Child:
    return Child(f"{queue} worker", ["worker", "--queue", queue, *flags])
