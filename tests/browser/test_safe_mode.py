"""Safe mode on a phone: turning it on, adding a friend, chatting, and turning it off."""

from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.support.accounts import PASSWORD
from tests.support.client import start


def test_a_child_adds_a_friend_and_chats_by_taps(site, visit):
    child, (friend,) = visit(site, "touch"), site.players(1)
    page, api = child.page, child.sign_in()
    page.goto("/accounts/safe-mode/")
    child.press(child.button("Turn safe mode on"))
    child.press(page.get_by_role("dialog").get_by_role("button", name="Turn safe mode on"))
    page.get_by_label("friend’s name").fill(f"{friend.name} ")  # noqa: RUF001
    child.press(child.button("Add"))
    expect(page.locator(".rows")).to_contain_text("Has not added you yet")
    assert not list(serious_violations(page))

    friend.put(f"/me/relations/follow/{child.name}")
    match, _ = start(api, friend)
    page.goto(f"/matches/{match['id']}/")
    child.unfold("chat")
    child.press(child.button("Good luck!"))
    expect(page.locator(".said")).to_contain_text("☘️ Good luck!")
    expect(page.locator(".chat input")).to_have_count(0)
    assert friend.heard(match) == ["☘️ Good luck!"]

    page.goto("/accounts/safe-mode/")
    page.get_by_label("Password").fill(PASSWORD)
    child.press(child.button("Turn safe mode off"))
    expect(child.button("Turn safe mode on")).to_be_visible()
