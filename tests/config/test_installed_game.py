"""High Card, built and installed beside the wheel outside the checkout, as its author would ship it."""

import shutil
import sys

from tests.browser.playing import make_move, scrolls_sideways, visit
from tests.config.test_installed import PIP_OPTIONS, as_wheel, copy_source, install, run
from tests.harness.game_packages import HIGH_CARD


def test_a_game_package_is_checked_played_in_a_browser_and_missed(make_site, tmp_path, browser):
    program = install(as_wheel(copy_source(tmp_path / "source")), tmp_path / "venv")
    theirs = next(tmp_path.glob("venv/lib/python*/site-packages"))
    wheel = as_wheel(shutil.copytree(HIGH_CARD, tmp_path / "game"))
    run(sys.executable, "-m", "pip", "install", *PIP_OPTIONS, "--target", theirs, wheel)
    for built in ("source", "game"):
        shutil.rmtree(tmp_path / built)
    site = make_site(program=program, KINGPOST_SWEEP_SECONDS="0.5")
    assert "High Card, rules version 1, passed" in site.command("conformance", "high-card").stdout
    site.start()
    assert "kingpost-high-card 1.0 adds high-card" in site.log()

    page = visit(browser, f"{site.url}/rules/high-card/", viewport={"width": 320, "height": 640})
    assert "Hold the higher card." in page.inner_text("main")
    page.click(".rules-end button")
    page.wait_for_selector("input[name=move]")
    assert (
        page.locator(".high-card-seats").first.evaluate("seats => getComputedStyle(seats).display") == "flex"
    )
    assert page.locator("#move-form .high-card-card:not(.face-down)").count() == 1
    assert not scrolls_sideways(page)
    make_move(page, "change")
    page.wait_for_selector("text=The higher card wins.", state="attached")
    assert page.errors == []

    table = page.url
    page.goto("about:blank")
    site.stop()
    (theirs / "kingpost_high_card/__init__.py").write_text("import no_such_thing")
    site.start("web")
    assert "of the package kingpost-high-card 1.0, failed to load. ModuleNotFoundError" in site.log()
    assert page.goto(site.url).ok
    assert page.goto(table).ok
    assert "High Card is not installed" in page.inner_text("main")
