"""`kingpost web`: the HTTP server."""

import gc
import resource
import signal
import socket
import sys
from argparse import Namespace
from contextlib import suppress
from importlib import import_module

import django
import uvicorn
from django.conf import settings

from config.http import address, asgi, static
from config.roles import lifeline, migration

_GRACE_SECONDS = 3


def run(options: Namespace) -> int:
    if getattr(options, "prepare", False):
        return _prepare()
    inherited = options.socket is not None
    listener = (
        socket.socket(fileno=options.socket) if inherited else address.listen(options.host, options.port)
    )
    _allow_many_connections()
    django.setup()
    if options.migrate:
        migration.migrate()
    # It uses models, which cannot be imported until Django is set up.
    import_module("config.roles.game_packages").report()
    lifeline.report_ready()
    server = uvicorn.Server(
        uvicorn.Config(
            asgi.application(),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            # Paths and query strings carry invitation codes and password reset keys.
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.KINGPOST_TRUSTED_PROXIES,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
    )
    # Uvicorn raises the signal again once it has stopped. This makes that a clean exit.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    if (which := getattr(options, "number", 1)) > 1:
        import_module("games.web.metrics").process_labels["process"] = str(which)
    else:
        with suppress(OSError):
            print(_greeting(options.host, listener), flush=True)
    # A move gives up the interpreter's lock at each query, and would wait 5 ms each time for a busy thread.
    sys.setswitchinterval(0.0005)
    # Objects created during start-up are never freed, so exclude them from garbage collection.
    gc.freeze()
    server.run([listener])
    return 0


def _prepare() -> int:
    django.setup()
    migration.migrate()
    static.collect()
    lifeline.report_ready()
    return 0


def _allow_many_connections() -> None:
    """Each open stream is a file descriptor, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and refuses a large soft one.
    wanted = 10240 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _greeting(host: str, listener: socket.socket) -> str:
    served = address.url(host, listener)
    lines = [f"Kingpost is running at {served}"]
    if served != settings.KINGPOST_SITE_URL:
        lines.append(f"Players reach it at {settings.KINGPOST_SITE_URL}")
    elif host not in served:
        lines.append("To let other machines in, set KINGPOST_SITE_URL to the address that they will use.")
    if settings.EMAIL_BACKEND == "config.backends.mail.SMTPBackend":
        lines.append(f"Mail goes through the SMTP server {settings.EMAIL_HOST}:{settings.EMAIL_PORT}")
    else:
        lines.append(f"Mail is shown here and saved in {settings.EMAIL_FILE_PATH} (set EMAIL_URL to send it)")
    return "\n".join(lines)
