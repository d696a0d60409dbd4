"""A third-party app's side of the OAuth flow."""

import base64
import hashlib
import html
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client

REDIRECT = "https://app.example.org/done"
VERIFIER = "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")
FORM = "application/x-www-form-urlencoded"


def authorize_path(client_id, /, **changes):
    asked = {"client_id": client_id, "redirect_uri": REDIRECT, "response_type": "code", "state": "s 1"}
    asked |= {"scope": "read play", "code_challenge": CHALLENGE, "code_challenge_method": "S256"}
    return f"/accounts/oauth/authorize/?{urlencode(asked | changes)}"


def answer(browser, path, scopes=("read", "play"), action="grant"):
    signed = re.search(r'name="request" value="([^"]+)"', browser.get(path).text)[1]
    return browser.post(path, {"request": html.unescape(signed), "scopes": scopes, "action": action})


def query(url):
    return dict(parse_qsl(urlsplit(url).query))


def post(endpoint, fields, **headers):
    app = Client(enforce_csrf_checks=True)
    return app.post(f"/accounts/oauth/{endpoint}/", urlencode(fields), FORM, headers=headers)


def code_for(browser, app, **choice):
    return query(answer(browser, authorize_path(app.pk), **choice)["Location"])["code"]


def exchange(app, code, /, headers=None, **changes):
    fields = {"grant_type": "authorization_code", "client_id": app.pk, "code": code}
    fields |= {"redirect_uri": REDIRECT, "code_verifier": VERIFIER}
    return post("token", fields | changes, **headers or {})


def refresh(app, granted, **changes):
    fields = {"grant_type": "refresh_token", "client_id": app.pk, "refresh_token": granted["refresh_token"]}
    return post("token", fields | changes)


def me(secret):
    return Client().get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"})
