"""What is wrong with an open page on a phone. The page needs axe's script."""

from tests.browser.playing import scrolls_sideways

# Preloading would copy imported stylesheets inline, which the page's policy refuses.
EVERY_RULE = {"preload": False, "resultTypes": ["violations"]}
# A theme changes nothing but colours.
COLOUR_RULES = EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block"]}
SERIOUS_FAULTS = """async (options) => (await axe.run(options)).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html}`))"""
END_FADES = "for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish()"
UNFOLD = "for (const fold of document.querySelectorAll('details')) fold.open = true"


def faults_on(page):
    page.evaluate(UNFOLD)
    found = ["scrolls sideways"] * scrolls_sideways(page)
    for theme, rules in (("light", EVERY_RULE), ("dark", COLOUR_RULES)):
        page.emulate_media(color_scheme=theme)
        page.evaluate(END_FADES)
        found += [f"{theme}, {fault}" for fault in page.evaluate(SERIOUS_FAULTS, rules)]
    return found
