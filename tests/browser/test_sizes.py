"""Nothing is cut off on the narrowest phone with the longest names, and a tall phone has larger cards."""

from django.urls import reverse

from games.models.ratings import Rating, RatingChange
from rules_engine import registry
from tests.browser.playing import PHONE, scrolls_sideways, visit
from tests.cast import make_user, play_on, start_table

NARROW = {"width": 320, "height": 568}
TALL = {"width": 390, "height": 844}
# Text that runs past the screen, or past an element that would hide it. Text for screen readers alone is
# left out.
CUT_OFF = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const found = [];
  texts: while (walker.nextNode()) {
    const [text, range] = [walker.currentNode, new Range()];
    const parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility() || parent.closest("svg")) continue;
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    let [left, right] = [0, innerWidth];
    for (let outer = parent; outer; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (style.clipPath === "inset(50%)") continue texts;
      if (style.overflowX === "visible") continue;
      left = Math.max(left, outer.getBoundingClientRect().left);
      right = Math.min(right, outer.getBoundingClientRect().right);
    }
    if (box.left < left - 1 || box.right > right + 1) found.push(text.data.trim());
  }
  return found;
}"""


def in_mid_game(game, *people):
    table = start_table(game.slug, *people[: game.seat_counts[-1]])
    return play_on(table, until=lambda table: table.log_length > 9 and table.all_seats[0].awaited)


def test_nothing_is_cut_off_at_320_px_with_names_of_30_letters(browser, live_server):
    people = [make_user(letter * 30) for letter in "WMDH"]
    me = people[0]
    tables = [in_mid_game(game, *people) for game in registry.games()]
    finished = play_on(start_table("john-o-groats", *people[:2]))
    rating = Rating.objects.create(user=me, slug="jocasta", points=1234, games=120, mu=25, sigma=2)
    RatingChange.objects.create(rating=rating, table=finished, at=finished.finished_at, points=1234, gained=9)
    urls = [table.get_absolute_url() for table in (*tables, finished)]
    urls += [reverse("leaderboard", args=["jocasta"]), reverse("profile", args=[me.username]), "/"]
    page = visit(browser, live_server.url + urls[0], me, NARROW, reduced_motion="reduce")
    for url in urls:
        page.goto(live_server.url + url)
        assert "WWWW" in page.inner_text("main") or "MMMM" in page.inner_text("main")
        assert (page.title(), page.evaluate(CUT_OFF), scrolls_sideways(page)) == (page.title(), [], False)


def test_a_members_links_fit_the_header_from_a_tablet_to_a_desk(browser, live_server, north, east):
    start_table("suit-game", north, east)
    page = visit(browser, live_server.url, north)
    assert page.locator(".account-name").evaluate("(name) => name.scrollWidth <= name.clientWidth")
    for width in (768, 940, 1024, 1025, 1100):
        page.set_viewport_size({"width": width, "height": 768})
        assert (width, scrolls_sideways(page)) == (width, False)


def test_a_tall_phone_has_larger_cards_and_still_one_screen(browser, live_server, north, east, south, west):
    cards = {
        "four-kingdoms": ".fk-slot",
        "kingdom-battle": ".battle-piles .playing-card",
        "suit-game": ".suits-trick li",
        "john-o-groats": ".playing-card",
    }
    page = visit(browser, f"{live_server.url}/tables/", north, reduced_motion="reduce")
    for slug, card in cards.items():
        page.goto(
            live_server.url + in_mid_game(registry.find(slug), north, east, south, west).get_absolute_url()
        )
        widths = []
        for size in (PHONE, TALL):
            page.set_viewport_size(size)
            widths.append(page.locator(card).first.bounding_box()["width"])
            screen = page.locator(".screen").bounding_box()
            assert abs(screen["y"] + screen["height"] - size["height"]) <= 1, (slug, size)
        assert widths[1] >= 1.4 * widths[0], slug
