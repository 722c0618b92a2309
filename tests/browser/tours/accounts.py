"""Account, second-factor and OAuth pages."""

from time import time
from urllib.parse import urlencode

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tests.browser.authenticator import at_localhost, plug_in_authenticator
from tests.browser.tours.tour import PASSWORD

BACK = "http://127.0.0.1/back"  # never opened
NATIVE = "com.example.anthill:/back"


def submit(tour, **fields):
    for name, value in fields.items():
        field = tour.page.locator(f"[name={name}]:not([type=hidden])")
        field.fill(value)
    with tour.page.expect_navigation():
        field.press("Enter")


def settings(tour):
    al = tour.al
    app = al.post("/me/apps", {"name": "Anthill", "redirect_uris": [BACK, NATIVE]}, 201)
    tour.become(al)
    for name in ("", "notices/", "people/", "data/", "email/", "password/change/", "logout/"):
        tour.stop(f"/accounts/{name}")
    tour.stop("/accounts/safe-mode/")
    tour.page.goto("/accounts/tokens/"), submit(tour, label="My script")
    tour.look("A new token", "#secret")
    tour.page.goto("/accounts/bots/"), submit(tour, username="als_bot")
    tour.look("A new bot", "#secret")
    tour.stops("/accounts/webhooks/", "/accounts/apps/")
    query = {
        "client_id": app["client_id"], "redirect_uri": BACK, "response_type": "code",
        "scope": "read play", "code_challenge_method": "S256", "code_challenge": "A" * 43,
    }  # fmt: skip
    tour.stop(f"/oauth/authorize?{urlencode(query)}", "Consent", "[name=allow]")
    tour.page.goto(f"/oauth/authorize?{urlencode(query | {'redirect_uri': NATIVE})}")
    tour.me.press(tour.me.button("Deny"))
    tour.look("Back to the app", "a[href^='com.example']")
    tour.stop("/oauth/authorize?client_id=none", "A faulty app", status=400)
    tour.become(tour.bo)
    tour.stop("/accounts/password/set/")


def signing_in(tour):
    keys = tour.keys
    tour.become(None)
    for name in ("inactive/", "confirm-email/", "password/reset/", "password/reset/done/"):
        tour.stop(f"/accounts/{name}")
    tour.stop(f"/accounts/password/reset/key/{keys['reset']}/", "A new password", "[type=password]")
    tour.stop("/accounts/password/reset/key/done/")
    tour.stop(f"/accounts/confirm-email/{keys['confirm']}/", "Confirming an address")
    tour.stop(f"/unsubscribe/{keys['unsubscribe']}/", "Unsubscribing")
    tour.stop("/newcomers/")
    tour.page.goto("/accounts/signup/")
    submit(tour, username="al", email="al@example.org", password1=PASSWORD, password2="another")
    tour.look("Signing up, with mistakes", ".field-error")
    tour.stop("/accounts/login/")
    submit(tour, login="al", password=PASSWORD)

    tour.stop("/accounts/reauthenticate/code/")
    tour.me.press("main form button")
    tour.look("A code by mail", "[name=code]")
    tour.stop("/accounts/reauthenticate/")
    submit(tour, password=PASSWORD)
    tour.stop("/accounts/2fa/totp/activate/")
    secret = tour.page.locator("#authenticator_secret").input_value()
    submit(tour, code=format_hotp_value(hotp_value(secret, int(time()) // 30)))
    tour.look("Recovery codes", "#recovery_codes")
    for name in ("", "reauthenticate/", "recovery-codes/generate/", "totp/deactivate/"):
        tour.stop(f"/accounts/2fa/{name}")
    tour.become(None)
    tour.page.goto("/accounts/login/"), submit(tour, login="al", password=PASSWORD)
    tour.look("The second factor", "[name=code]")


def passkeys(tour):
    home = at_localhost(tour.site) + "/accounts/"
    tour.site.shell("Authenticator.objects.all().delete()")
    plug_in_authenticator(tour.page)
    tour.become(None)
    tour.stop(f"{home}login/", "Signing in, with passkeys", "#passkey_login")
    submit(tour, login="al", password=PASSWORD)
    tour.page.goto(f"{home}reauthenticate/"), submit(tour, password=PASSWORD)
    tour.stops(f"{home}devices/", f"{home}2fa/webauthn/add/")
    submit(tour, name="Phone")
    tour.stops(f"{home}2fa/webauthn/reauthenticate/", f"{home}2fa/webauthn/")
    rename = tour.page.get_by_role("link", name="Rename").evaluate("(link) => link.href")
    tour.stops(rename, rename.replace("/edit/", "/remove/"))
