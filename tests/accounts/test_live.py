"""Access on real sites: limits shared by two web processes, and OAuth from a browser app."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.accounts.oauth import VERIFIER, authorize_path, query
from tests.harness.remote import Remote

EXCHANGE_AND_CALL = """async ([site, fields]) => {
  const body = new URLSearchParams(fields);
  const granted = await (await fetch(`${site}/accounts/oauth/token/`, {method: "POST", body})).json();
  const headers = {Authorization: `Bearer ${granted.access_token}`};
  window.whoAmI = async () => (await fetch(`${site}/api/v1/me/`, {headers})).json();
  return whoAmI();
}"""


def test_limits_hold_across_two_web_processes(make_site, stack):
    first = make_site(**stack, KINGPOST_API_RATE="4/hour")
    second = make_site(**first.env)
    token = first.adduser("north")
    for site in (first, second):
        site.start("web", "--no-migrate")
    for secret, allowed in (("wrong", 401), (token, 200)):
        statuses = [Remote(site, secret).call("GET", "me/").status_code for site in [first, second] * 3]
        assert statuses == [allowed] * 4 + [429] * 2


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<title>App</title>")


@pytest.fixture
def app_origin():
    with ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_browser_app_is_registered_allowed_used_and_revoked(make_site, app_origin, browser, password):
    site = make_site()
    site.command("adduser", "north", "north@example.org", "--password", password)
    site.start("web", "--no-migrate")
    context = browser.new_context(base_url=site.url)
    settings, app = context.new_page(), context.new_page()
    settings.goto("/accounts/settings/apps/new/")
    settings.fill("#id_login", "north")
    settings.fill("#id_password", password)
    settings.click("main button.primary")
    settings.get_by_label("Name", exact=True).fill("Pocket")
    settings.get_by_label("Redirect URIs").fill("http://127.0.0.1/done")
    settings.click("main button.primary")
    client_id, redirect = settings.inner_text("#client-id"), f"{app_origin}/done"

    app.goto(authorize_path(client_id, redirect_uri=redirect))
    app.get_by_role("button", name="Allow").click()
    app.wait_for_url(f"{redirect}?*")
    fields = {"grant_type": "authorization_code", "client_id": client_id, "redirect_uri": redirect}
    fields |= {"code": query(app.url)["code"], "code_verifier": VERIFIER}
    me = app.evaluate(EXCHANGE_AND_CALL, [site.url, fields])
    assert (me["username"], me["scopes"]) == ("north", ["read", "play"])

    settings.goto("/accounts/settings/apps/")
    settings.get_by_role("button", name="Revoke Pocket").click()
    settings.get_by_text("Its access is revoked").wait_for()
    assert app.evaluate("whoAmI()")["status"] == 401
