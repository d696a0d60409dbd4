"""Logging in from a terminal by OAuth's device flow (RFC 8628), and keeping the token for the next start."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from rules_engine.client.site import Refused, Site, SiteError
from rules_engine.phrases import printable

CLIENT_ID = "kingpost-bot"
GRANT = "urn:ietf:params:oauth:grant-type:device_code"
_ENDINGS = {
    "access_denied": "The login was refused.",
    "expired_token": "The code ran out before it was used. Start again for a new one.",
}


def token_file(site: Site) -> Path:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return folder / "kingpost" / "tokens" / quote(site.url, safe="")


def saved_token(site: Site) -> str:
    with suppress(OSError, ValueError):
        return token_file(site).read_text("ascii").strip()
    return ""


def log_in(site: Site) -> str:
    """Shows a code, waits for the person to approve it in a browser, and saves and returns the token."""
    try:
        asked = site.post_form("/accounts/oauth/device/code/", client_id=CLIENT_ID, scope="read play")
    except Refused as refusal:
        raise SiteError(f"Cannot log in from here: {refusal} Put a token in KINGPOST_TOKEN.") from None
    link, code = printable(asked["verification_uri_complete"]), printable(asked["user_code"])
    site.say(f"To log in, open {link} and check that it shows the code {code}.")
    token = _await_token(site, asked["device_code"], asked["interval"])
    _save(site, token)
    return token


def _await_token(site: Site, device_code: str, interval: int) -> str:
    while True:
        site.sleep(interval)
        try:
            answer = site.post_form(
                "/accounts/oauth/token/", grant_type=GRANT, client_id=CLIENT_ID, device_code=device_code
            )
        except Refused as refusal:
            if refusal.code == "slow_down":
                interval += 5
            elif refusal.code != "authorization_pending":
                raise SiteError(_ENDINGS.get(refusal.code, str(refusal))) from None
        else:
            return str(answer["access_token"])


def _save(site: Site, token: str) -> None:
    path = token_file(site)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(f"{token}\n")
    except OSError as error:
        site.say(f"The token cannot be saved in {path} ({error.strerror}), so the next start will ask again.")
    else:
        site.say(f"The token is saved in {path}.")
