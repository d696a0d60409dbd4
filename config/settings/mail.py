"""Outgoing mail: saved in the data folder, or sent to the SMTP server that EMAIL_URL names."""

import re
from email.utils import parseaddr
from urllib.parse import unquote

from config import environment
from config.environment import StartError
from config.settings.kingpost import KINGPOST_DATA_DIR, KINGPOST_SITE_HOST

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def _sender() -> tuple[str, str]:
    """The From header, and its domain."""
    numeric = re.fullmatch(r"[0-9.]+|\[.*\]", KINGPOST_SITE_HOST)
    domain = "localhost" if numeric else KINGPOST_SITE_HOST
    sender = environment.text("KINGPOST_MAIL_FROM", f"Kingpost <kingpost@{domain}>")
    address = re.fullmatch(r"[!-?A-~]+@([A-Za-z0-9.-]+)", parseaddr(sender)[1])
    if not (address and sender.isprintable()):
        raise StartError(
            f"KINGPOST_MAIL_FROM must be an address like 'Kingpost <games@example.org>', not {sender!r}."
        )
    return sender, address[1]


DEFAULT_FROM_EMAIL, KINGPOST_MAIL_DOMAIN = _sender()
SERVER_EMAIL = DEFAULT_FROM_EMAIL
EMAIL_FILE_PATH = KINGPOST_DATA_DIR / "mail"
EMAIL_TIMEOUT = 10

_server = environment.url("EMAIL_URL", tuple(_PORTS), "smtp+tls://user:password@mail.example.org:587")
if _server is None:
    EMAIL_BACKEND = "config.backends.mail.FolderBackend"
elif not _server.hostname:
    raise StartError("EMAIL_URL must name a host, like smtp://mail.example.org.")
else:
    EMAIL_BACKEND = "config.backends.mail.SMTPBackend"
    EMAIL_HOST = _server.hostname
    EMAIL_PORT = _server.port or _PORTS[_server.scheme]
    EMAIL_HOST_USER = unquote(_server.username or "")
    EMAIL_HOST_PASSWORD = unquote(_server.password or "")
    EMAIL_USE_TLS = _server.scheme == "smtp+tls"
    EMAIL_USE_SSL = _server.scheme == "smtp+ssl"
