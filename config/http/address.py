"""The listening socket, and the site's address when the operator names none."""

import errno
import os
import socket

from config import environment
from config.environment import StartError


def listen(host: str, port: int) -> socket.socket:
    """Listen on the address, and make it the default of KINGPOST_SITE_URL here and in child processes."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartError(
                f"Port {port} on {host} is already in use. Choose another with --port."
            ) from error
        raise StartError(f"Cannot listen on {host}, port {port}: {error}") from error
    if not environment.text("KINGPOST_SITE_URL"):
        os.environ["KINGPOST_SITE_URL"] = url(host, listener)
    return listener


def url(host: str, listener: socket.socket) -> str:
    """Where a browser on this machine finds the listener."""
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
