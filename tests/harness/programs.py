"""Finding the programs that tests start, giving them ports, and waiting for them."""

import os
import shutil
import socket
import time

import pytest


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
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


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
