"""Sends one POST to an address that the guard allows, within a fixed total time.

It uses `http.client`, which follows no redirect and reads no proxy setting. The timeouts of HTTP libraries
apply to each read, so a server that answers a byte at a time could hold a thread for ever.
"""

import http.client
import math
import re
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache

from django.utils import timezone
from django.utils.http import parse_http_date_safe

from games.notices.outbound import pool, targets
from games.notices.outbound.targets import BadTarget, Target

SECONDS = 10.0


@dataclass(frozen=True)
class PostResult:
    """Only the status and `Retry-After` are kept, so nobody can use the site to read another server."""

    http_status: int | None = None
    error: str = ""
    retry_after: int = 0


def send(url: str, headers: Mapping[str, str], body: bytes) -> PostResult:
    """POST the body, if the address guard allows the URL. A failure is returned, never raised."""
    pool.release_connection()
    deadline = time.monotonic() + SECONDS
    headers = {"User-Agent": "Kingpost", "Connection": "close", **headers}
    try:
        # Each channel checked the length when it stored the address.
        result = _exchange(targets.parse(url, len(url)), headers, body, deadline)
    except (BadTarget, OSError, http.client.HTTPException, ValueError) as error:
        result = PostResult(error=_reason(error))
    return (
        PostResult(error=f"No answer within {SECONDS:g} seconds.") if time.monotonic() >= deadline else result
    )


def _exchange(target: Target, headers: Mapping[str, str], body: bytes, deadline: float) -> PostResult:
    connection = http.client.HTTPConnection(target.host, target.port)
    with _connect(target, deadline) as plain, _cut_off_at(deadline, plain), closing(connection):
        connection.sock = _tls().wrap_socket(plain, server_hostname=target.host) if target.tls else plain
        connection.request("POST", target.path, body, {**headers, "Host": target.authority})
        with connection.getresponse() as answer:
            status, wait = answer.status, answer.getheader("Retry-After", "")
    if 200 <= status < 300:
        return PostResult(status)
    note = " Redirects are not followed." if 300 <= status < 400 else ""
    return PostResult(status, f"It answered {status}.{note}", _seconds_to_wait(wait.strip()))


def _seconds_to_wait(retry_after: str) -> int:
    """`Retry-After` is a number of seconds or an HTTP date. Some services send a fraction."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return math.ceil(min(float(retry_after), 10**9))
    until = parse_http_date_safe(retry_after) or 0
    return max(math.ceil(until - timezone.now().timestamp()), 0)


def _connect(target: Target, deadline: float) -> socket.socket:
    failure: OSError = TimeoutError()
    addresses = targets.addresses(target)[:4]
    for tried, address in enumerate(addresses):
        connection = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
        try:
            connection.settimeout(max(deadline - time.monotonic(), 0.001) / (len(addresses) - tried))
            connection.connect((address, target.port))
        except OSError as error:
            connection.close()
            failure = error
        else:
            connection.settimeout(SECONDS)
            return connection
    raise failure


@contextmanager
def _cut_off_at(deadline: float, connection: socket.socket) -> Iterator[None]:
    # Use a duplicate, because TLS detaches the socket that it wraps.
    with connection.dup() as copy:

        def cut() -> None:
            with suppress(OSError):
                copy.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _reason(error: Exception) -> str:
    match error:
        case BadTarget():
            return str(error)
        case socket.gaierror():
            return "The host's name was not found."
        case ssl.SSLCertVerificationError():
            return "Its certificate is not valid for that host, or not trusted."
        case ssl.SSLError():
            return "The TLS handshake failed."
        case OSError():
            return "The connection failed."
    return "Its answer was not HTTP."
