"""A person at the page."""

import itertools
import re
import time

from django.conf import settings
from playwright.sync_api import expect

from tests.support.site import RemotePlayer

_numbers = itertools.count(1)
SIGN_IN = """
from django.test import Client
from accounts.tokens import issue_token
user = User.objects.create_user("{name}", email="{name}@example.org", password="tunnel-vision")
EmailAddress.objects.create(user=user, email=user.email, primary=True)
(client := Client()).force_login(user)
print(client.session.session_key, issue_token(user, "test"))
"""
# A person needs a moment to see what has come up under their finger. Any sooner is a double tap.
DRAG_INTO_VIEW = """async (target) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const middle = (part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const board = target.closest(".board");
    const [[x, y], from] = [middle(target), middle(board)];
    if (board.contains(document.elementFromPoint(x, y))) return null;
    return { from, to: [2 * from[0] - x, 2 * from[1] - y] };
}"""
MS_TO_SEE = """(control) => {
    const last = JSON.parse(sessionStorage.lastTap ?? "null");
    control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = control.getBoundingClientRect();
    const isNear = last && Math.hypot(x + width / 2 - last.x, y + height / 2 - last.y) < 40;
    const rapid = control.closest("[data-rapid]");
    const isRepeat = rapid && rapid === window.lastPressed;
    window.lastPressed = rapid;
    return isNear && !isRepeat ? Math.min(Math.max(last.at + 510 - Date.now(), 0), 510) : 0;
}"""


class Visitor:
    def __init__(self, site, page, by):
        self.site, self.page, self.by = site, page, by
        self.policy_violations = []
        page.context.on("console", self._note_violation)

    def _note_violation(self, message):
        if re.search("Content.Security.Policy", message.text):
            self.policy_violations.append(f"{message.location['url']}: {message.text}")

    def press(self, control):
        control = (self.page.locator(control) if isinstance(control, str) else control).first
        if self.by == "keyboard":
            self._tab_to(control)
            self.page.keyboard.press("Space" if control.get_attribute("type") else "Enter")
        else:
            time.sleep(control.evaluate(MS_TO_SEE) / 1000)
            (control.tap if self.by == "touch" else control.click)()
        expect(self.page.locator('[aria-busy="true"]')).to_have_count(0)

    def _tab_to(self, control):
        element = control.element_handle()
        for _ in range(80):
            way = element.evaluate(
                """(goal) => {
                    const here = document.activeElement;
                    const follows = here.compareDocumentPosition(goal) & 4;
                    return goal === here ? null : follows ? "Tab" : "Shift+Tab";
                }"""
            )
            if way is None:
                return
            self.page.keyboard.press(way)
        raise AssertionError(f"Tab never reaches {control}.")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def unfold(self, sheet):
        """A wide page has it open already."""
        self.page.locator(".tab-bar").wait_for(state="attached")
        if self.page.locator(f"[data-tab={sheet}][aria-expanded=false]").is_visible():
            self.press(f"[data-tab={sheet}]")

    def fill_in_sign_up(self):
        self.name = f"visitor{next(_numbers)}"
        self.page.get_by_label("Username").fill(self.name)
        self.page.get_by_label("Email").fill(f"{self.name}@example.org")
        for field in self.page.get_by_label("Password").all():
            field.fill("tunnel-vision")
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".who")).to_have_text(self.name)

    def sign_up(self):
        self.page.goto("/accounts/signup/")
        self.fill_in_sign_up()
        return self.make_token()

    def sign_in(self):
        """To a new account, with no page loaded."""
        self.name = f"visitor{next(_numbers)}"
        session, token = self.site.shell(SIGN_IN.format(name=self.name)).split()
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": self.site.url}
        self.page.context.add_cookies([cookie | {"httpOnly": True, "sameSite": "Lax"}])
        self.api = RemotePlayer(self.site, self.name, token)
        return self.api

    def make_token(self):
        """The same account through the API, to see what the server holds."""
        page = self.page.context.new_page()
        page.goto("/accounts/tokens/")
        for scope in page.get_by_role("checkbox").all():
            scope.check()
        page.get_by_label("What is it for?").fill("test")
        page.keyboard.press("Enter")
        self.api = RemotePlayer(self.site, self.name, page.locator("#secret").input_value())
        page.close()
        return self.api

    def open(self, match):
        self.page.goto(f"/matches/{match['id']}/")
        self.expect_to_show(match)

    def expect_to_show(self, match):
        expect(self.page.locator("main")).to_have_attribute("data-turn", str(match["turn"]))
        expect(self.page.locator(".laid")).to_have_count(len(match["state"]["board"]))

    def take(self, step):
        do, tile = step["do"], step.get("tile")
        held = {"invade": "invasion", "repel": "collapse", "salvage": step.get("give")}.get(
            do, tile
        )
        if held:
            self.press(f"button.held[data-tile={held}]")
        if do == "settle":
            self.press(self.button(step["hill"].capitalize()))
            if step["mulligan"]:
                self.press(self.page.get_by_label("Swap my hand"))
        if do == "salvage":
            self.press(self.page.locator(".swaps").get_by_role("button", name=tile[:3]))
        if do in ("raid", "dig_out", "forbid", "discard", "invade", "repel"):
            self.press(f"[data-do={do}]")
        if segment := step.get("to") or step.get("segment"):
            self.press(f"[data-segment={segment}]")
        for cell in (step, step.get("infect", {})):
            if "x" in cell:
                target = self.page.locator(f'.target[data-cell="{cell["x"]},{cell["y"]}"]')
                self._drag_into_view(target.first)
                self.press(target)
        if "openings" in step:
            self._turn_to(step)

    def _drag_into_view(self, target):
        """A small screen shows only as many targets as can be large enough to tap."""
        if self.by != "keyboard" and (drag := target.evaluate(DRAG_INTO_VIEW)):
            self.page.mouse.move(*drag["from"]), self.page.mouse.down()
            self.page.mouse.move(*drag["to"]), self.page.mouse.up()

    def _turn_to(self, step):
        laid = self.page.locator(
            f'.laid[transform="translate({step["x"] * 100} {step["y"] * 100})"]'
        )
        for _ in range(4):
            sides = re.findall(
                "north|east|south|west", laid.get_attribute("aria-label").split("open to")[1]
            )
            if "".join(side[0] for side in sides).upper() == step["openings"]:
                return
            self.press(self.button("Turn tile"))
        raise AssertionError(f"The tile never turns to {step}.")

    def play(self, match, steps):
        for step in steps:
            self.take(step)
        self.press(self.button("Confirm turn"))
        if self.page.get_by_role("dialog").count():
            self.press(self.button("End my turn"))
        expect(self.page.locator("main")).not_to_have_attribute("data-turn", str(match["turn"]))
        assert self.api.history(match)[match["turn"]]["steps"] == steps
