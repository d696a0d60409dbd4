"""What is typed on a phone is kept, and a refusal is seen."""

from playwright.sync_api import expect

from games.models.talk import ChatLine
from games.services.playing import talk
from tests.browser.playing import PHONE, visit
from tests.cast import start_table


def test_notes_and_chat_outlast_a_reload_and_an_old_tab_erases_nothing(live_server, browser, north, east):
    table = start_table("john-o-groats", north, east)
    page = visit(browser, live_server.url + table.get_absolute_url(), north, PHONE)
    page.click("#notes summary")
    page.fill("#chat-text", "Half a li")
    page.fill("#note-text", "Plan")
    page.reload()
    expect(page.locator("#chat-text")).to_have_value("Half a li")
    expect(page.locator("#note-text")).to_have_value("Plan")
    with page.expect_response("**/note/"):
        page.click("#note-save")
    expect(page.locator("#note-form.htmx-request")).to_have_count(0)

    talk.set_note(table.id, north, "Plan\nFrom the phone")
    page.fill("#note-text", "Plan\nFrom here")
    expect(page.locator("#other-note")).to_contain_text("From the phone", timeout=15_000)
    page.get_by_role("button", name="Keep both").click()
    expect(page.locator("#note-text")).to_have_value("Plan\nFrom the phone\nFrom here", timeout=15_000)
    assert talk.note(table, north) == "Plan\nFrom the phone\nFrom here"

    for _ in range(2):
        page.fill("#chat-text", "ok")
        page.click("#chat-send")
        expect(page.locator("#chat-text")).to_have_value("", timeout=15_000)
    assert ChatLine.objects.count() == 2
    assert page.errors == []


def test_a_refusal_far_down_a_page_is_seen_with_or_without_javascript(live_server, browser, north):
    for scripts, sign in ((True, ".errorlist"), (False, "#form-refused")):
        url = f"{live_server.url}/"
        page = visit(browser, url, north, PHONE, java_script_enabled=scripts)
        page.goto(f"{url}your-data/")
        page.get_by_label("Your name, to confirm").fill("nort")
        page.get_by_role("button", name="Delete my account").click()
        expect(page.locator(sign).first).to_be_in_viewport(ratio=1, timeout=15_000)
