"""Requests to one site. They wait out its restarts and rate limits, so send only what is safe to repeat."""

import json
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from rules_engine.phrases import printable, quoted

API = "/api/v1/"
# Longer than the feed's longest wait.
TIMEOUT_SECONDS = 45
LONGEST_PAUSE = 15
LOOPBACK = ("localhost", "127.0.0.1", "::1")
# These are 503s about one table, which waiting will not mend.
_LASTING = ("table_damaged", "game_missing")


class SiteError(Exception):
    """The site cannot be used as it was asked to be. The message says what to change."""


class Refused(Exception):
    """The site said no. `code` is a problem's, or OAuth's `error`."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(printable(detail))
        self.status, self.code = status, code


def address(text: str) -> str:
    """A site's origin, from the address of any of its pages. With no scheme, it is HTTPS unless local."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        scheme = parts.scheme or ("http" if parts.hostname in LOOPBACK else "https")
        plain = parts.netloc.isprintable() and not {" ", "@"} & set(parts.netloc)
        if scheme in ("http", "https") and parts.hostname and parts.port != 0 and plain:
            return f"{scheme}://{parts.netloc.lower().encode('idna').decode()}"
    except ValueError:
        pass
    raise SiteError(f"{quoted(text)} is not a site's address, such as https://games.example.org.")


class _NoRedirects(HTTPRedirectHandler):
    """urllib would send the token on to wherever it was redirected."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


@dataclass
class Site:
    url: str
    say: Callable[[str], None]
    token: str = ""
    sleep: Callable[[float], None] = time.sleep

    def get(self, path: str) -> Any:
        return self._send(API + path, None, {"Authorization": f"Bearer {self.token}"})

    def post(self, path: str, body: Mapping[str, object]) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        return self._send(API + path, json.dumps(body).encode(), headers)

    def post_form(self, path: str, **fields: str) -> Any:
        return self._send(path, urlencode(fields).encode(), {})

    def listed(self, path: str) -> Iterator[Any]:
        """Every result of a list. Only the path of `next` is used: a site may have several names."""
        while path:
            page = self.get(path)
            yield from page["results"]
            path = (page["next"] or "").partition(API)[2]

    def _send(self, path: str, data: bytes | None, headers: dict[str, str]) -> Any:
        request = Request(self.url + path, data, {"User-Agent": "kingpost-bot", **headers})
        pause, told = 0.5, ""
        while True:
            try:
                with build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as response:
                    answer = self._decoded(response.read())
            except HTTPError as error:
                refusal = self._refusal(error)
                if error.code not in (429, 502, 503, 504) or refusal.code in _LASTING:
                    raise refusal from None
                asked = error.headers.get("Retry-After", "")
                wait = max(int(asked), 1) if asked.isdecimal() else pause
                trouble = "The site asks for fewer requests." if error.code == 429 else str(refusal)
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
                if isinstance(cause, ssl.SSLCertVerificationError):
                    raise SiteError(f"{self.url} has a bad certificate: {cause.verify_message}.") from None
                wait, trouble = pause, f"Cannot reach {self.url}: {cause}."
            else:
                if told:
                    self.say("Carrying on.")
                return answer
            if trouble != told:
                self.say(f"{trouble} Waiting to try again.")
            self.sleep(wait)
            pause, told = min(2 * pause, LONGEST_PAUSE), trouble

    def _decoded(self, body: bytes) -> Any:
        try:
            return json.loads(body)
        except ValueError:
            raise SiteError(f"{self.url} does not answer as a Kingpost site does.") from None

    def _refusal(self, error: HTTPError) -> Refused:
        if 300 <= error.code < 400:
            moved = printable(error.headers.get("Location", "another address"))
            raise SiteError(f"{self.url} redirects to {moved}. Give the site's own address.")
        try:
            problem = json.load(error)
            code, detail = problem.get("code") or problem["error"], problem.get("detail")
            return Refused(error.code, code, str(detail or problem.get("error_description") or code))
        except (ValueError, LookupError, AttributeError, OSError, HTTPException):
            return Refused(error.code, "", f"{self.url} answered {error.code} {error.reason}.")
