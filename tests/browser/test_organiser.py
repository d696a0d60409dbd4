"""An organiser's first five minutes on a phone: from an empty site to a running season."""

from playwright.sync_api import expect

from accounts.models import User
from games.models import Table
from tests.browser.audit import faults_on
from tests.browser.playing import PHONE, visit
from tests.cast import make_user, work


def test_from_an_empty_site_to_a_running_season(live_server, browser, settings):
    settings.KINGPOST_SIGNUP, settings.KINGPOST_SITE_URL = "invite", live_server.url
    page = visit(browser, live_server.url, make_user("olive"), PHONE, has_touch=True)
    page.get_by_role("link", name="Start a club").tap()
    page.get_by_label("Name").fill("Tuesday Club")
    page.get_by_role("button", name="Start the club").tap()
    link = page.get_by_label("Link to join").input_value()

    page.get_by_role("link", name="New tournament").tap()
    page.get_by_label("Name", exact=True).fill("Winter season")
    page.get_by_role("button", name="Open for entries").tap()
    expect(page.get_by_role("heading", name="Winter season")).to_be_visible()

    # One friend has no account, and signs up through the club's link.
    newcomer = visit(browser, link, viewport=PHONE)
    newcomer.get_by_role("link", name="Sign up to join").click()
    for label, text in (("Username", "ann"), ("Email", "ann@example.org"), ("Password", "a long way round")):
        newcomer.get_by_label(label).fill(text)
    newcomer.get_by_role("button", name="Sign up").click()
    friends = [newcomer]
    for name in ("bob", "cai", "dee"):
        friends.append(visit(browser, live_server.url, make_user(name), PHONE))
        friends[-1].goto(link)
        friends[-1].get_by_role("button", name="Join the club").click()
    for friend in friends:
        friend.get_by_role("link", name="Winter season").click()
        friend.get_by_role("button", name="Enter", exact=True).click()
        expect(friend.get_by_role("heading", name="You are entered")).to_be_visible()

    page.reload()
    page.get_by_role("button", name="Close the entries and start").tap()
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    work()
    tables = Table.objects.filter(status="playing", seats__user=User.objects.get(username="ann"))
    table = tables.earliest("created_at")
    assert sorted(table.names) == ["ann", "bob", "cai", "dee"]

    # The organiser has no seat, and can still settle a dispute.
    page.goto(live_server.url + table.get_absolute_url())
    page.get_by_role("link", name="Organise").tap()
    page.locator("#pause-summary").tap()
    page.locator("#pause-reason").fill("Ann is travelling")
    page.get_by_role("button", name="Pause the clocks").tap()
    expect(page.get_by_text("The clocks are paused")).to_be_visible()
    assert faults_on(page) == []
    newcomer.goto(live_server.url + table.get_absolute_url())
    expect(newcomer.locator("#pause")).to_contain_text("The clocks are paused")
    assert page.errors == newcomer.errors == []
