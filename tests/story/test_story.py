"""The whole path, against real processes: web, workers, beat, an SMTP server and Chromium."""

import json
import re
from operator import itemgetter

import pytest

from tests.harness.programs import wait_for
from tests.harness.remote import Remote


@pytest.fixture
def site(stack, smtp, make_site):
    site = make_site(
        **stack,
        EMAIL_URL=smtp.url,
        KINGPOST_MAIL_DELAY=0,
        KINGPOST_MIN_CLOCK=1,
        KINGPOST_SWEEP_SECONDS=0.3,
        KINGPOST_API_RATE="100000/min",
    )
    site.start()
    return site


def letter(smtp, name, subject):
    """The text of the first such mail, once it has come."""
    found = wait_for(
        lambda: [mail for mail in smtp.to(f"{name}@example.org") if re.search(subject, mail["Subject"])],
        f"{name}'s mail about {subject}",
    )
    return found[0].get_body(["plain"]).get_content()


def link(text, part):
    return re.search(rf"http://\S+{part}\S+", text)[0]


def sign_up(browser, site, smtp, name):
    page = browser.new_context(reduced_motion="reduce").new_page()
    page.goto(f"{site.url}/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=email]", f"{name}@example.org")
    page.fill("[name=password1]", "a long enough password")
    page.press("[name=password1]", "Enter")
    page.goto(link(letter(smtp, name, "(?i)verify|confirm"), "confirm-email"))
    page.click("main button")
    return page


def new_token(page, site):
    page.goto(f"{site.url}/accounts/settings/tokens/")
    page.fill("main [name=name]", "my client")
    page.press("main [name=name]", "Enter")
    return wait_for(lambda: re.search(r"kp_[0-9a-f]{64}", page.content()), "the token")[0]


def open_four_kingdoms(page, site, partner, length):
    page.goto(f"{site.url}/new/four-kingdoms/")
    for seat, holder in {1: "bot-easy", 2: "friend", 3: "bot-easy"}.items():
        page.select_option(f"[name=seat{seat}-holder]", holder)
    page.fill("[name=seat2-name]", partner)
    page.check(f"[name=how_long][value={length}]")
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/tables/*/")
    url = page.url
    page.goto(site.url)
    return url


def click_a_move(page, url):
    page.goto(url)
    step = page.get_attribute("#play", "data-step")
    page.locator("label:has([name=move]:enabled):visible").last.click()
    page.click("#confirm")
    page.wait_for_selector(f"#play:not([data-step='{step}'])")


def replay(site, record_file):
    return json.loads(site.command("replay", record_file).stdout)


def test_two_people_and_two_bots_finish_four_kingdoms_across_a_restart(site, smtp, browser, tmp_path):
    north = sign_up(browser, site, smtp, "north")
    south = Remote(site, new_token(sign_up(browser, site, smtp, "south"), site))
    # One stack is enough for the whole printed game. No round brings more than 4 gold.
    length, gold, restart_at = ("five-gold", 5, 1) if "DATABASE_URL" in site.env else ("ten-gold", 10, 4)
    url = open_four_kingdoms(north, site, "south", length)
    assert link(letter(smtp, "south", "invited"), "/tables/") == url
    path = f"tables/{south.get('tables/')['results'][0]['id']}/"
    seats = {seat.get("user"): seat["number"] for seat in south.post(f"{path}join/")["seats"]}

    def awaiting_a_person():
        table = south.get(path)
        people = {seats["north"], seats["south"]}
        return (table["status"] == "finished" or people & set(table["waiting_on"])) and table

    restarted = False
    while (table := wait_for(awaiting_a_person, "the bots"))["status"] == "playing":
        if max(table["scores"]) >= restart_at and not restarted:
            assert site.stop() == [0]
            site.start()
            # The history and deadlines may also show the outage.
            position = itemgetter("status", "view", "prompt", "legal_moves", "waiting_on", "scores")
            assert position(south.get(path)) == position(table)
            restarted = True
        name = "south" if seats["south"] in table["waiting_on"] else "north"
        assert url in letter(smtp, name, "Your turn")
        if name == "south":
            south.move(table)
        else:
            click_a_move(north, url)

    assert restarted
    assert max(table["scores"]) >= gold
    north.goto(url)
    with north.expect_download() as download:
        north.click("#record-link")
    download.value.save_as(tmp_path / "record.json")
    last = replay(site, tmp_path / "record.json")
    assert (last["over"], last["scores"], last["winners"]) == (True, table["scores"], table["winners"])
    assert all(" won" in letter(smtp, name, "Game over") for name in ("north", "south"))


def test_the_other_games_play_to_the_end_and_clocks_run_with_nobody_visiting(site, smtp, tmp_path):
    north, south = (Remote(site, site.adduser(name)) for name in ("north", "south"))
    people = [{"user": "south"}, {"user": "north"}]
    clock = {"clock": {"per_move": 3}, "on_timeout": "forfeit", "seating": "listed"}
    neglected = north.post("tables/", {"game": "john-o-groats", "seats": people, **clock})["id"]
    south.post(f"tables/{neglected}/join/")

    for game in ("kingdom-battle", "suit-game", "jocasta", "john-o-groats"):
        path = f"tables/{north.post('tables/', {'game': game, 'seats': [people[1], {'bot': 'easy'}]})['id']}/"

        def my_turn_or_the_end(path=path):
            table = north.get(path)
            return (table["legal_moves"] or table["status"] == "finished") and table

        while (table := wait_for(my_turn_or_the_end, "the bot"))["status"] == "playing":
            north.move(table)
        (tmp_path / "record.json").write_text(json.dumps(north.get(f"{path}record/")))
        assert replay(site, tmp_path / "record.json")["winners"] == table["winners"] != []

    assert "forfeit" in letter(smtp, "south", "running out|Last warning")
    assert "north won" in letter(smtp, "south", "Game over")
