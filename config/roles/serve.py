"""The roles that only supervise others: `kingpost serve`, and `kingpost worker` with no queue named."""

from argparse import Namespace

from django.conf import settings

from config.http import address
from config.roles import preload
from config.roles.supervisor import Child, keep_from_children, supervise


def run(options: Namespace) -> int:
    # The supervisor owns the socket, so that requests wait for a restarting web server and do not fail.
    with address.listen(options.host, options.port) as listener:
        keep_from_children(listener)
        preload.for_site()
        descriptor = listener.fileno()
        web = ["web", "--no-migrate", f"--host={options.host}", f"--socket={descriptor}"]
        more = range(2, settings.KINGPOST_WEB_PROCESSES + 1)
        return supervise(
            Child("web server", web, (descriptor,)),
            *(Child(f"web server {n}", [*web, f"--number={n}"], (descriptor,)) for n in more),
            _worker("chores", "--no-migrate", "--beat"),
            _worker("bots", "--no-migrate"),
            # Migrating and building static files take memory that Python never gives back.
            preparation=Child("preparation", ["web", "--prepare"]),
        )


def run_workers(options: Namespace) -> int:
    preload.for_workers()
    chores = _worker("chores") if options.migrate else _worker("chores", "--no-migrate")
    return supervise(chores, _worker("bots", "--no-migrate"))


def _worker(queue: str, *flags: str) -> Child:
    return Child(f"{queue} worker", ["worker", "--queue", queue, *flags])
