"""The new-table form's advice follows the seats, until the person chooses a length."""

from tests.browser.playing import PHONE, visit


def test_the_advice_follows_the_seats_and_leaves_my_choice_alone(live_server, browser, north):
    page = visit(browser, live_server.url, north, PHONE)
    page.goto(f"{live_server.url}/new/four-kingdoms/")
    chosen = page.locator("#lengths label:has(:checked)")
    for seat in (1, 2):
        page.select_option(f"[name=seat{seat}-holder]", "bot-easy")
    assert chosen.inner_text().startswith("Match Recommended\nAbout 4 days for 2 people")
    page.select_option("[name=seat3-holder]", "bot-easy")
    assert chosen.inner_text().startswith("Game to 10 gold Recommended")
    page.check("[name=how_long][value=five-gold]")
    page.select_option("[name=seat3-holder]", "open")
    assert chosen.inner_text().split()[:7] == ["Game", "to", "5", "gold", "About", "20", "days"]
    assert page.errors == []
