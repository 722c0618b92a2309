"""The check against spam and held chat, as a guest and their friend meet them."""

from playwright.sync_api import expect


def test_a_guest_passes_the_check_and_a_friend_chooses_to_read_them(site, visit):
    host, guest = visit(site), visit(site, "touch")
    match = host.sign_in().create()
    guest.page.goto(f"/matches/{match['id']}/")
    guest.page.get_by_label("nickname").fill("Zoë")
    with guest.page.expect_navigation():
        guest.page.keyboard.press("Enter")
    assert guest.page.evaluate("fetch('/api/v1/me/trust').then((r) => r.json())")["by_play"]

    guest.unfold("chat")
    guest.page.get_by_label("Message").fill("Hello")
    guest.press(guest.button("Send"))
    expect(guest.page.locator(".said")).to_contain_text("Hello Held back")
    host.page.goto(f"/matches/{match['id']}/")
    host.unfold("chat")
    expect(host.page.locator(".chat")).to_contain_text("is new here")
    expect(host.page.locator(".said")).not_to_contain_text("Hello")
    host.press(host.button("Follow and read"))
    expect(host.page.locator(".said")).to_contain_text("Hello")
