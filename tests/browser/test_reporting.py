"""From a player's report to the staff's page, on a phone."""

from playwright.sync_api import expect

from tests.browser.test_content_policy import MAKE_STAFF
from tests.support.client import start
from tests.support.club import Club


def test_reporting_spam_and_clearing_it(site, visit):
    me, (spammer,) = visit(site, "touch"), site.players(1)
    match = start(me.sign_in(), spammer)[0]
    spammer.say(match, "Cheap ants")
    (club := Club(spammer)).announce("Cheap ants at https://" + "long" * 30 + ".example")
    me.page.goto(f"{club.path}/")
    me.press(me.button("Report")), me.press(me.button("Send the report"))
    expect(me.page.get_by_text("Staff will look at it")).to_be_visible()
    me.page.goto(f"/matches/{match['id']}/"), me.unfold("chat")
    expect(me.page.locator(".said li")).to_have_count(1)

    site.shell(MAKE_STAFF.format(name=me.name))
    table, me.page = me.page, me.page.context.new_page()
    me.page.goto("/admin/")
    me.press("text=Open reports"), me.press("#result_list tbody th a")
    expect(me.page.locator(".reported")).to_contain_text("Cheap ants")
    assert me.page.evaluate("document.documentElement.scrollWidth <= screen.width")
    me.page.get_by_label("Reason").fill("Spam")
    me.page.keyboard.press("Enter")  # which must not pick an action
    me.press(me.button("Clear everything"))
    expect(me.page.locator(".reported del")).to_contain_text("Cheap ants")
    expect(me.page.get_by_text("Dismissed a report")).to_have_count(0)
    assert "Spam" in spammer.get("/me", 401)["detail"]
    table.bring_to_front(), table.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table.locator(".said li")).to_have_count(0)
