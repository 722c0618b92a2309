"""axe-core, on whatever a page shows at the moment, which must also fit a phone."""

from importlib.resources import files

from tests.browser.devices import DESKTOP, PHONE

# Evaluated, since the Content Security Policy would refuse a script tag.
SOURCE = files("axe_playwright_python").joinpath("axe.min.js").read_text()
RUN = """async (runOnly) => {
    // The admin fades from one theme's colours to the other's.
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
    const options = { resultTypes: ["violations"], preload: false, ...(runOnly && { runOnly }) };
    return (await axe.run(options)).violations.flatMap(({ id, nodes }) => nodes
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map((node) => `${id} at ${node.target}: ${node.failureSummary.split("\\n")[1]}`));
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
WIDTH_RULES = ["button-name", "link-name", "scrollable-region-focusable"]
# Every rule once, then those that can change: a narrow page hides labels, and its parts scroll.
LOOKS = [("light", DESKTOP, None), ("dark", DESKTOP, COLOUR_RULES), ("dark", PHONE, WIDTH_RULES)]


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(SOURCE)
        page.add_init_script(SOURCE)  # for the pages to come, which then share its compiled code
    found = []
    for theme, device, rules in LOOKS:
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size(device["viewport"])
        width = device["viewport"]["width"]
        found += [f"{theme}, {width} px: {text}" for text in page.evaluate(RUN, rules)]
    if (needed := page.evaluate("document.documentElement.scrollWidth")) > width:
        found.append(f"{width} px: too wide at {needed} px")
    page.set_viewport_size(DESKTOP["viewport"])
    return found
