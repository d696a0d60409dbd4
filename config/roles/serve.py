"""The roles that only supervise others: `kingpost serve`, and `kingpost worker` with no queue named."""

from argparse import Namespace

from config.http import address
from config.roles.supervisor import Child, supervise


def run(options: Namespace) -> int:
    # The supervisor owns the socket, so that requests wait for a restarting web server and do not fail.
    with address.listen(options.host, options.port) as listener:
        descriptor = listener.fileno()
        arguments = ["web", f"--host={options.host}", f"--socket={descriptor}"]
        web = Child("web server", arguments, (descriptor,))
        return supervise(web, _worker("chores"), _worker("bots"), Child("beat", ["beat"]))


def run_workers(options: Namespace) -> int:
    return supervise(_worker("chores", migrate=options.migrate), _worker("bots"))


def _worker(queue: str, *, migrate: bool = False) -> Child:
    return Child(f"{queue} worker", ["worker", "--queue", queue, *([] if migrate else ["--no-migrate"])])
