"""Finding the programs that tests start, giving them ports, and waiting for them."""

import atexit
import os
import shutil
import socket
import time
from random import SystemRandom

import pytest

# Below those that the system hands out by itself.
PORTS = range(20_000, 32_000)
WHOLE_CHROMIUM = ["chromium", "chromium-browser", "google-chrome"]


def require(*names, package, also_in=()):
    """The path of the first of these programs found. Without one, the test skips, or in CI fails."""
    search = os.pathsep.join([*map(str, also_in), os.environ.get("PATH", "")])
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    message = f"{names[0]} was not found: install it (on Debian, apt install {package})"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def free_port():
    """A port that no other test is given, even while its server is not yet up or has been stopped."""
    while True:
        port = SystemRandom().choice(PORTS)
        # Holding its UDP twin tells the other test processes that it is taken.
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            atexit.register(claim.close)
            return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, what="the condition", timeout=60):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Waited {timeout} s for {what}.")
        time.sleep(0.05)
    return result
