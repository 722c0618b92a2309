"""The second half of a double tap, and quick input that is meant."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.client import start_with_turn_of

# Puts a control under the finger, as the first tap might have.
COVER = """() => {
    const cover = Object.assign(document.createElement("button"), { onclick: () => window.hits++ });
    Object.assign(cover.style, { position: "fixed", inset: 0, width: "100%", height: "100%" });
    cover.style.zIndex = 1000;
    window.hits = 0;
    (document.querySelector("dialog") ?? document.body).append(cover);
    return cover;
}"""


class Finger:
    """Stays on one spot, and stamps its own taps, so that a busy machine cannot slow them."""

    def __init__(self, visitor, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.by, self.device = visitor.by, visitor.page.context.new_cdp_session(visitor.page)
        time.sleep(0.55)  # clear of any earlier tap
        self.began = time.time()

    def tap(self, at=0.0):
        time.sleep(max(self.began + at - time.time(), 0))
        stamp = {"timestamp": self.began + at}
        if self.by == "touch":
            for kind, points in (("touchStart", [self.spot]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points}
                self.device.send("Input.dispatchTouchEvent", event | stamp)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": 1}
                self.device.send("Input.dispatchMouseEvent", event | self.spot | stamp)


@pytest.fixture(params=["touch", "mouse"])
def me(site, visit, request):
    return visit(site, request.param)


def test_in_a_match(site, me):
    match = start_with_turn_of(me.sign_in(), *site.players(1))
    me.open(match)
    me.take(match["legal_steps"][0])
    finger = Finger(me, me.button("Confirm turn"))
    finger.tap()
    expect(me.page.get_by_role("dialog")).to_be_visible()
    me.page.keyboard.press("Tab"), me.page.keyboard.press("Enter")
    expect(me.page.get_by_text("All my matches")).to_be_visible()
    cover = me.page.evaluate_handle(COVER)
    finger.tap(0.2)
    assert me.page.evaluate("hits") == 0
    finger.tap(0.7)
    me.page.wait_for_function("() => hits === 1")
    cover.evaluate("(it) => it.remove()")

    me.unfold("more")
    finger = Finger(me, me.button("Resign"))
    finger.tap()
    expect(me.page.get_by_role("dialog")).to_be_visible()
    me.page.evaluate(COVER)
    finger.tap(0.2)
    assert me.page.evaluate("hits") == 0


def test_on_the_next_page(me):
    me.page.goto("/")
    finger = Finger(me, me.page.get_by_role("link", name="Lobby").first)
    finger.tap()
    me.page.wait_for_url("**/lobby/")
    me.page.evaluate(COVER)
    finger.tap(0.2)
    assert me.page.evaluate("hits") == 0
    finger.tap(0.7)
    me.page.wait_for_function("() => hits === 1")


def test_quick_taps_that_are_meant_all_count(site, me):
    me.open(start_with_turn_of(*site.players(2)))
    for control in (me.button("Zoom in"), me.page.locator(".board")):
        control.evaluate("(it) => { window.hits = 0; it.onclick = () => window.hits++; }")
        finger = Finger(me, control)
        for at in (0, 0.1, 0.2):
            finger.tap(at)
        me.page.wait_for_function("() => hits === 3")
