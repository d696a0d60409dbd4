"""Every page on a phone, in both themes: no serious fault for axe, no console error, no sideways scroll."""

from tests.browser.audit import faults_on
from tests.browser.pages import Sample, every_page
from tests.browser.playing import PHONE, visit


def test_every_page_works_on_a_phone_in_both_themes(live_server, browser):
    visits, unreached = every_page(Sample())
    assert {"/", "/accounts/login/", "/accounts/settings/tokens/"} <= {wanted.url for wanted in visits}
    pages, faults = {}, {}
    for wanted in visits:
        if wanted.user not in pages:
            pages[wanted.user] = visit(browser, live_server.url, wanted.user, PHONE, reduced_motion="reduce")
        page = pages[wanted.user]
        page.errors.clear()
        with wanted.under():
            status = page.goto(live_server.url + wanted.url).status
        arrived = status == wanted.status and "?next=" not in page.url
        found = faults_on(page) if arrived else [f"ended with {status} at {page.url}"]
        # The browser itself logs the status of an error page.
        found += page.errors[wanted.status != 200 :]
        if found:
            faults[f"{wanted.url} as {wanted.user}"] = found
    assert faults == {}
    assert unreached == [], "Each of these needs a line in tests/browser/pages.py."


def test_the_check_notices_each_kind_of_fault(browser):
    page = browser.new_page(viewport=PHONE)
    page.set_content(
        "<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>"
        '<p style="width: 400px">Pale only in the dark</p><input>'
    )
    found = {fault.split(":")[0] for fault in faults_on(page)}
    assert {"scrolls sideways", "light, label", "dark, color-contrast"} <= found
