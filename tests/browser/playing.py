"""People in browsers: logging in, choosing and confirming, and what the console has said."""

from urllib.parse import urljoin

from django.conf import settings
from django.test import Client

from games.web.table.teaching import INTRODUCED
from rules_engine import registry
from tests.harness.programs import wait_for

PHONE = {"width": 360, "height": 640}
DESK = {"width": 1280, "height": 800}


def visit(browser, url, user=None, viewport=DESK, newcomer=False, **options):
    """A page of its own for this user. Its `errors` gathers whatever goes wrong in the console.

    Only a `newcomer` gets the cards that explain a game, which lie over its board.
    """
    context = browser.new_context(viewport=viewport, **options)
    context.set_default_timeout(15_000)
    if user is not None:
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": url.split("/tables")[0]}]
        )
    if not newcomer:
        introduced = ".".join(game.slug for game in registry.games())
        context.add_cookies([{"name": INTRODUCED, "value": introduced, "url": urljoin(url, "/")}])
    page = context.new_page()
    page.errors = []
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.goto(url)
    return page


def answer_with(page, pattern, times=None, **response):
    """Answers a logged-in page's requests in the site's place."""
    # Playwright can miss requests if a route is set while the service worker takes over the page.
    state = "navigator.serviceWorker.getRegistration().then((found) => found?.active?.state)"
    wait_for(lambda: page.evaluate(state) == "activated", "the service worker")
    page.route(pattern, lambda route: route.fulfill(**response), times=times)


def control(page, value, name="move"):
    """What a person taps: the label around an input."""
    return page.locator(f'label:has(> input[name="{name}"][value="{value}"])')


def _answered(page, step):
    page.wait_for_selector(f'#play:not([data-step="{step}"]), #refusal', state="attached")


def confirm(page):
    """Presses Confirm and waits for the board that answers it."""
    step = page.get_attribute("#play", "data-step")
    page.click("#confirm")
    _answered(page, step)


def pick(page, move):
    """Taps the card or piece of a move that takes two steps."""
    group = page.locator(".two-step").filter(has=control(page, move))
    if group.count():
        group.locator("label").first.click()


def make_move(page, move):
    """Makes any move and waits for the answer. A roll, a draw or a target may be sent by its own tap."""
    step = page.get_attribute("#play", "data-step")
    pick(page, move)
    control(page, move).click()
    if page.locator(f'#play[data-step="{step}"] #move-form:not(.htmx-request)').count():
        page.click("#confirm")
    _answered(page, step)


def come_back(page):
    """As if the tab came to the front, which saves waiting for the next poll."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
