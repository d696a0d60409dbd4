"""The answer to a form, kept in the cache for the browser that sent it.

An answer may hold a session's cookie, a new token or a hand of cards. It is encrypted with a key made
from the form itself, so the cache alone gives nothing away.
"""

import base64
import json
import zlib
from dataclasses import asdict, dataclass
from importlib import import_module

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import auth
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from games.operations import timelines

KEPT_SECONDS = 10 * 60
TOKEN_FIELD = "csrfmiddlewaretoken"


@dataclass(frozen=True)
class Submission:
    """Identifies one rendering of a form, with the values that were submitted.

    Django masks the CSRF token differently for each rendering, so two renderings never look alike.
    """

    name: str
    cipher: Fernet

    @classmethod
    def of(cls, request: HttpRequest) -> "Submission":
        files = []
        for field in request.FILES:
            for file in request.FILES.getlist(field):
                files.append([field, _digest("file", file.read()).hex()])
                file.seek(0)
        fields = list(request.POST.lists())
        sent = json.dumps([request.get_full_path(), request.headers.get("HX-Request"), fields, files])
        return cls(_digest("name", sent).hex(), Fernet(base64.urlsafe_b64encode(_digest("key", sent))))


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    cookies: list[str]
    # Latin-1, which holds any bytes.
    body: str
    # The browser's CSRF and session cookies, before and after this response sets its own.
    before: list[str]
    after: list[str]
    user_id: int | None

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> "Answer":
        cookies = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
        return cls(
            status=response.status_code,
            headers=dict(response.headers),
            cookies=[cookie.OutputString() for cookie in response.cookies.values()],
            body=response.content.decode("latin-1"),
            before=browser(request.COOKIES),
            after=browser(cookies),
            # Read the session, because on the account pages `request.user` is anonymous for a guest.
            user_id=int(request.session.get(auth.SESSION_KEY, 0)) or None,
        )

    def is_for(self, request: HttpRequest) -> bool:
        """Whether this response may be replayed: only to the same browser, while its login is still valid."""
        if browser(request.COOKIES) not in (self.before, self.after):
            return False
        later = HttpRequest()
        later.session = import_module(settings.SESSION_ENGINE).SessionStore(self.after[1])
        return auth.get_user(later).pk == self.user_id

    def response(self) -> HttpResponse:
        response = HttpResponse(self.body.encode("latin-1"), status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


def browser(cookies: dict[str, str]) -> list[str]:
    return [cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)]


def keep(submission: Submission, answer: Answer) -> None:
    sealed = submission.cipher.encrypt(zlib.compress(json.dumps(asdict(answer)).encode(), 1))
    cache.set(_key(submission), sealed, KEPT_SECONDS)


def find(submission: Submission) -> Answer | None:
    sealed = cache.get(_key(submission))
    return Answer(**json.loads(zlib.decompress(submission.cipher.decrypt(sealed)))) if sealed else None


def _key(submission: Submission) -> str:
    """After a restore, a kept answer could report something that has been undone."""
    return timelines.cache_key(f"form-answer:{submission.name}")


def _digest(purpose: str, value: str | bytes) -> bytes:
    return salted_hmac(f"kingpost.forms.{purpose}", value, algorithm="sha256").digest()
