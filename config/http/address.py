"""The listening socket, and the site's address when the operator names none."""

import errno
import os
import socket
import sys

from config import environment
from config.environment import StartError

_BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Listen on the address, and make it the default of KINGPOST_SITE_URL here and in child processes."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Without SO_REUSEPORT, so that a second site cannot start on the same port.
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartError(
                f"Port {port} on {host} is already in use. Choose another with --port."
            ) from error
        raise StartError(f"Cannot listen on {host}, port {port}: {error}") from error
    if not environment.text("KINGPOST_SITE_URL"):
        os.environ["KINGPOST_SITE_URL"] = url(host, listener)
    return listener


def spread(first: socket.socket, count: int) -> list[socket.socket]:
    """Trade a listener for one on its address for each of several processes.

    From a shared socket, one process takes most connections. Linux spreads them among separate sockets.
    """
    if count == 1 or sys.platform != "linux":
        return [first] * count
    address, family = first.getsockname(), first.family
    first.close()
    return [
        socket.create_server(address, family=family, backlog=_BACKLOG, reuse_port=True) for _ in range(count)
    ]


def url(host: str, listener: socket.socket) -> str:
    """Where a browser on this machine finds the listener."""
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
