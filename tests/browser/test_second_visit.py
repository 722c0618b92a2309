from playwright.sync_api import expect

from tests.support.client import start_past_setup


def test_a_second_visit_to_a_match_fetches_no_static_file(site, visit):
    match, _ = start_past_setup(*site.players(2))
    page = visit(site).page

    def fetched():
        page.goto(f"/matches/{match['id']}/")
        expect(page.locator("main")).to_have_attribute("data-turn", str(match["turn"]))
        entries = page.evaluate("performance.getEntriesByType('resource').map((e) => e.toJSON())")
        return [e["name"] for e in entries if "/static/" in e["name"] and e["transferSize"]]

    assert len(fetched()) > 30
    page.goto("about:blank")
    assert fetched() == []
