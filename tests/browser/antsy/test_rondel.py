"""The page's rondel draws whichever mat it is given."""

from playwright.sync_api import expect

from games.antsy.serializers.state import ruleset_json
from tests.antsy.support.mats import EIGHT

DRAW = """async ({ segments }) => {
  const root = document.querySelector("script[src*='antsy/learn/main']").src;
  const [{ render }, { rondelView }] = await Promise.all(
    ["../../shared/lit.js", "../rondel.js"].map((path) => import(new URL(path, root))));
  const holder = document.body.appendChild(document.createElement("aside"));
  render(rondelView(segments, { black: "dig", white: "repair", forbidden: "decree" }, new Map()), holder);
}"""  # noqa: E501


def test_an_eighth_segment_has_a_name_a_sign_and_a_colour(site, visit):
    page = visit(site).page
    page.goto("/learn/")
    page.evaluate(DRAW, ruleset_json(EIGHT))
    expect(page.locator("aside .segment")).to_have_count(8)
    added = page.locator("aside [data-slice=scout_out]")
    expect(added.locator("text")).to_have_text(["S", "Scout out"])
    expect(added.locator(".slice")).not_to_have_css("fill", "rgb(0, 0, 0)")
