"""The address guard: which user-supplied URLs the site may send to. Nothing here opens a connection."""

import ipaddress
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings

from games.models.webhooks import LONGEST_URL

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_PORTS = {"http": 80, "https": 443}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# Protocol assignments and tunnels, which not every Python that we support counts as private.
_SPECIAL = [ipaddress.ip_network(net) for net in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")]
NOT_PUBLIC = "That address is not on the public internet, and this site sends nothing to it."


class BadTarget(Exception):
    """The message is written for the person who gave the address."""


@dataclass(frozen=True)
class Target:
    tls: bool
    host: str
    port: int
    # The host and port as written, for the Host header.
    authority: str
    path: str


def parse(url: str, longest: int = LONGEST_URL) -> Target:
    """Check the URL without using DNS. `addresses` checks what its host resolves to, at each delivery."""
    if len(url) > longest or not re.fullmatch(r"[!-\[\]-~]+", url):
        raise BadTarget(f"An address is up to {longest} ASCII characters, with no space or backslash.")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise BadTarget("The address has a malformed host or port.") from None
    if parts.scheme not in _PORTS:
        raise BadTarget("The address must start with https:// or http://.")
    if "@" in parts.netloc:
        raise BadTarget("The address may not hold a user name or password. Check the signature instead.")
    literal = _literal(host)
    if port == 0 or "%" in host or not (literal or re.fullmatch(r"([a-z0-9_-]{1,63}(\.|$))+", host)):
        raise BadTarget("The address has a malformed host or port.")
    if literal and not is_allowed(literal):
        raise BadTarget(NOT_PUBLIC)
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Target(parts.scheme == "https", host, port or _PORTS[parts.scheme], parts.netloc, path)


def addresses(target: Target) -> list[str]:
    """Resolve the host and check the results. Connect to these, not to the name, to stop DNS rebinding."""
    found = [
        str(info[4][0]) for info in socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    ]
    if not all(is_allowed(ipaddress.ip_address(address)) for address in found):
        raise BadTarget(NOT_PUBLIC)
    return found


def is_allowed(address: Address) -> bool:
    if address.version == 6 and (address.ipv4_mapped or address in _NAT64):
        address = ipaddress.IPv4Address(address.packed[-4:])
    # Link-local is where a cloud keeps a machine's credentials, so no setting opens it.
    if address.is_link_local or address.is_multicast or address.is_unspecified:
        return False
    if settings.KINGPOST_WEBHOOK_ALLOW_PRIVATE:
        return True
    routable = address.version == 4 or address in _GLOBAL_UNICAST
    return routable and address.is_global and not any(address in network for network in _SPECIAL)


def _literal(host: str) -> Address | None:
    """The address that a host means without asking DNS, in any spelling, such as 0x7f.1."""
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return ipaddress.IPv4Address("127.0.0.1")
    with suppress(ValueError):
        return ipaddress.IPv6Address(host)
    with suppress(OSError):
        return ipaddress.IPv4Address(socket.inet_aton(host.rstrip(".")))
    return None
