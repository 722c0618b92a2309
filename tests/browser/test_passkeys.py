"""Passkeys and devices, with Chromium's virtual authenticator."""

from playwright.sync_api import expect

from tests.browser.authenticator import at_localhost, plug_in_authenticator


def test_a_passkey_from_adding_to_removing(site, visit):
    me = visit(site)
    player, page, home = me.sign_in(), me.page, at_localhost(site)
    plug_in_authenticator(page)

    def sign_out_and_open(path):
        page.context.clear_cookies()
        page.goto(home + path)

    def give_password():
        page.locator("[name=login]").fill(me.name)
        page.locator("[name=password]").fill("tunnel-vision")
        page.keyboard.press("Enter")

    sign_out_and_open("/accounts/2fa/webauthn/add/")
    give_password()
    page.wait_for_url("**/reauthenticate/*")
    page.locator("[name=password]").fill("tunnel-vision")
    page.keyboard.press("Enter")
    page.wait_for_url(f"{home}/accounts/2fa/webauthn/add/")
    page.get_by_label("Name", exact=True).fill("<b>Phone")
    page.keyboard.press("Enter")
    expect(page.locator("#recovery_codes")).to_be_visible()
    assert [key["name"] for key in player.get("/me/export")["passkeys"]] == ["<b>Phone"]
    page.goto(f"{home}/accounts/2fa/webauthn/add/")
    me.press(me.button("Add"))
    expect(page.get_by_role("alert")).to_contain_text("has a passkey for your account already")

    sign_out_and_open("/accounts/login/")
    give_password()
    page.wait_for_url("**/2fa/authenticate/")
    me.press(me.button("Use a passkey"))
    expect(page.locator(".who")).to_have_text(me.name)

    sign_out_and_open("/accounts/2fa/webauthn/")
    me.press(me.button("Sign in with a passkey"))
    expect(page.locator(".rows")).to_contain_text("<b>Phone")
    me.press(page.get_by_role("link", name="Rename"))
    me.press(page.get_by_role("link", name="Use a passkey"))
    me.press(me.button("Use a passkey"))
    page.get_by_label("Name", exact=True).fill("Tablet")
    page.keyboard.press("Enter")
    expect(page.locator(".rows")).to_contain_text("Tablet")
    me.press(page.get_by_role("link", name="Remove"))
    me.press(me.button("Remove"))
    expect(page.get_by_text("Passkey removed.")).to_be_visible()

    sign_out_and_open("/accounts/login/")
    me.press(me.button("Sign in with a passkey"))
    expect(page.get_by_text("That passkey was not accepted")).to_be_visible()
    give_password()
    page.wait_for_url("**/matches/")
    page.goto(f"{home}/accounts/devices/")
    me.press(me.button("Sign out all the others"))
    expect(page.locator(".rows li")).to_have_count(1)


def test_an_address_in_numbers_offers_none(site, visit):
    page = visit(site).page
    page.goto("/accounts/login/")
    expect(page.locator("#no-passkeys")).not_to_have_attribute("hidden", "")
    expect(page.locator("#passkey_login")).to_be_hidden()
