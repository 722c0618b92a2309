"""What counts as seeing a notice, and which push devices the settings show."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import start_with_turn_of
from tests.support.push import PushService
from tests.support.site import wait_for

# No push service can be reached, so the browser's half of a subscription is played here.
SUBSCRIPTION = """
const [made, fault] = [%s, () => sessionStorage.fault];
PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
  sessionStorage.serverKey = JSON.stringify([...applicationServerKey]);
  sessionStorage.fault = "";
  return this.getSubscription();
};
PushManager.prototype.getSubscription = async () => !sessionStorage.serverKey || fault() === "gone" ? null : {
  endpoint: made.endpoint,
  options: { applicationServerKey: new Uint8Array(fault() === "key" ? [4] : JSON.parse(sessionStorage.serverKey)).buffer },
  toJSON: () => made,
  unsubscribe: async () => true,
};
Object.defineProperty(Notification, "permission", { get: () => fault() === "blocked" ? "denied" : "granted" });
"""  # noqa: E501


def readings_of(page):
    """How often the page has said that something was seen, counted as it asks."""
    page.add_init_script("""
        const realFetch = fetch;
        window.readings = 0;
        window.fetch = (url, options) => {
            window.readings += String(url).endsWith("/notices/read");
            return realFetch(url, options);
        };""")
    return lambda: page.evaluate("readings")


def test_only_a_persons_input_on_a_focused_page_sees_a_turn(site, visit):
    me = visit(site)
    api, page, (rival,) = me.sign_in(), me.page, site.players(1)
    readings, match = readings_of(page), start_with_turn_of(rival, api)
    me.open(match)
    page.keyboard.press("Shift")
    assert readings() == 1

    rival.idle(match)
    me.expect_to_show(api.view(match))
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown'))")
    page.evaluate("() => { document.hasFocus = () => false; }")  # Playwright's pages never lose it
    page.keyboard.press("Shift")
    assert (readings(), api.get("/me/counts")["unread"]) == (1, 1)

    page.evaluate("delete document.hasFocus")
    page.mouse.move(200, 200, steps=5)
    wait_for(lambda: api.get("/me/counts")["unread"] == 0)
    assert readings() == 2


def test_a_tournaments_page_waits_for_input_too(site, visit):
    me = visit(site, "touch")
    api, page, (director,) = me.sign_in(), me.page, site.players(1)
    body = {"name": "Cup", "game": "antsy", "format": "swiss"}
    path = f"/tournaments/{director.post('/tournaments', body, 201)['id']}"
    api.post(f"{path}/join")
    readings = readings_of(page)
    page.goto(f"{path}/")
    director.post(f"{path}/message", {"text": "Room 2"})
    expect(page.locator("#lists")).to_contain_text("Room 2")
    assert (readings(), api.get("/me/counts")["unread"]) == (0, 1)
    me.press("h1")
    wait_for(lambda: api.get("/me/counts")["unread"] == 0)


@pytest.mark.parametrize("fault", ["gone", "key", "blocked", "removed by the site"])
def test_a_subscription_that_is_gone_is_not_shown(site, visit, fault):
    me = visit(site)
    api, page = me.sign_in(), me.page
    with PushService() as keys:  # nothing happens to this player, so nothing is sent
        made = keys.subscription(f"https://push.invalid/{me.name}")
    page.add_init_script(SUBSCRIPTION % json.dumps(made))
    page.goto("/accounts/notices/")
    me.press(me.button("Turn on push on this device"))
    expect(page.locator("#push li")).to_contain_text("This device")
    page.reload()
    expect(page.locator("#push li")).to_contain_text("This device")

    page.evaluate("(fault) => { sessionStorage.fault = fault; }", fault)
    if fault == "removed by the site":
        api.delete(f"/me/push/{api.get('/me/push')['results'][0]['id']}")
    page.reload()
    expect(me.button("Turn on push on this device")).to_be_visible()
    assert (page.locator("#push li").count(), api.get("/me/push")["results"]) == (0, [])
