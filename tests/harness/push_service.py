"""A push service on loopback, with the browsers that subscribe to it.

It checks each signature and decrypts each message by itself, from RFC 8291 and 8292, and so shares no code
with the libraries that the site sends with.
"""

import base64
import json
import os
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.harness.programs import free_port

LARGEST_BODY = 4096


def encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


@dataclass
class Phone:
    """One subscription. Like a real one, it is tied to the first key that it sees."""

    endpoint: str
    server_key: str | None = None
    private: ec.EllipticCurvePrivateKey = field(
        default_factory=lambda: ec.generate_private_key(ec.SECP256R1())
    )
    auth: bytes = field(default_factory=lambda: os.urandom(16))
    # What the service answers, and with which headers.
    status: int = 201
    answer_headers: dict = field(default_factory=dict)
    attempts: int = 0
    messages: list = field(default_factory=list)
    headers: list = field(default_factory=list)

    @property
    def public(self):
        return self.private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def keys(self):
        return {"p256dh": encode(self.public), "auth": encode(self.auth)}

    @property
    def subscription(self):
        """As a browser's `toJSON` gives it."""
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": self.keys}

    @property
    def notifications(self):
        return [message["notification"] for message in self.messages]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.private.exchange(ec.ECDH(), point(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class PushService:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.phones, self.server = {}, None

    def phone(self):
        path = f"/send/{len(self.phones)}"
        self.phones[path] = Phone(self.url + path)
        return self.phones[path]

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self.server.service = self
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()

    def stop(self):
        if server := self.server:
            self.server = None
            server.shutdown()
            server.server_close()

    def take(self, phone, headers, body):
        """The status with which to answer."""
        phone.attempts += 1
        scheme, _, rest = headers["Authorization"].partition(" ")
        token = dict(part.strip().split("=", 1) for part in rest.split(","))
        key = point(base64.urlsafe_b64decode(token["k"] + "=="))
        claims = jwt.decode(
            token["t"], key, ["ES256"], audience=self.url, options={"require": ["exp", "sub"]}
        )
        assert scheme == "vapid" and claims["exp"] <= time.time() + 86400
        assert headers["Content-Encoding"] == "aes128gcm" and int(headers["TTL"]) > 0
        phone.server_key = phone.server_key or token["k"]
        if token["k"] != phone.server_key:
            return 403
        if len(body) > LARGEST_BODY:
            return 413
        if phone.status == 201:
            phone.headers.append(headers)
            phone.messages.append(phone.decrypt(body))
        return phone.status


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, phone = (
            self.rfile.read(int(self.headers["Content-Length"])),
            self.server.service.phones[self.path],
        )
        self.send_response(self.server.service.take(phone, self.headers, body))
        for name, value in phone.answer_headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass
