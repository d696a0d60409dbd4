"""What is wrong with an open page on a phone."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.playing import scrolls_sideways

# Preloading would copy imported stylesheets inline, which the page's policy refuses.
EVERY_RULE = {"preload": False, "resultTypes": ["violations"]}
# A theme changes nothing but colours.
COLOUR_RULES = EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block"]}
SERIOUS_FAULTS = """async ([within, options]) => (await axe.run(within ?? document, options)).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html}`))"""
END_FADES = "for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish()"
UNFOLD = "for (const fold of document.querySelectorAll('details')) fold.open = true"


def serious_faults(page, light_rules=EVERY_RULE, dark_rules=EVERY_RULE, within=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for theme, rules in (("light", light_rules), ("dark", dark_rules)):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.evaluate(END_FADES)
        found += [f"{theme}, {fault}" for fault in page.evaluate(SERIOUS_FAULTS, [within, rules])]
    return found


def faults_on(page):
    page.evaluate(UNFOLD)
    return ["scrolls sideways"] * scrolls_sideways(page) + serious_faults(page, dark_rules=COLOUR_RULES)
