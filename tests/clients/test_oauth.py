"""The authorisation code flow with PKCE."""

from hashlib import sha256
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from django.test import Client
from django.utils.http import urlsafe_base64_encode
from oauth2_provider.models import AccessToken, RefreshToken

from tests.support.client import holding

BACK, VERIFIER = "https://app.test/back", "v" * 50


class App:
    def __init__(self, author, browser, **fields):
        terms = {"name": "<i>Viewer", "redirect_uris": [BACK], **fields}
        self.browser, self.registered = browser, author.post("/me/apps", terms, 201)
        self.id, self.back = self.registered["client_id"], terms["redirect_uris"][0]

    def ask(self, **changes):
        query = {
            "client_id": self.id, "redirect_uri": self.back, "response_type": "code", "state": "s",
            "scope": "read play", "code_challenge_method": "S256",
            "code_challenge": urlsafe_base64_encode(sha256(VERIFIER.encode()).digest()),
        } | changes  # fmt: skip
        return self.browser.get("/oauth/authorize", {k: v for k, v in query.items() if v})

    def consent(self, **answer):
        form = {k: v for k, v in self.ask().context["form"].initial.items() if v}
        return parse_qs(urlsplit(self.browser.post("/oauth/authorize", form | answer).url).query)

    def send(self, path="/oauth/token", **form):
        body = urlencode({"client_id": self.id, **form})
        return Client(enforce_csrf_checks=True).post(
            path, body, "application/x-www-form-urlencoded"
        )

    def redeem(self, code=None, verifier=VERIFIER, **more):
        code = code or self.consent(allow="yes")["code"][0]
        form = {"code": code, "code_verifier": verifier, "redirect_uri": self.back, **more}
        return self.send(grant_type="authorization_code", **form).json()


@pytest.fixture
def app(bo, browser):
    """bo's, in al's browser."""
    return App(bo, browser)


def test_from_consent_to_revocation(app, al):
    page = app.ask().text
    assert all(words in page for words in ("&lt;i&gt;Viewer", "Play, resign", "app.test", "by bo"))
    assert app.consent()["error"] == ["access_denied"]
    code = app.consent(allow="yes")["code"][0]
    assert app.redeem(code, verifier="w" * 50)["error"] == "invalid_grant"
    first = app.redeem(code)
    assert app.redeem(code)["error"] == "invalid_grant"
    assert holding(first["access_token"]).create()["creator"] == al.user.pk
    holding(first["access_token"]).get("/me/export", 403)
    stored = str([*AccessToken.objects.values(), *RefreshToken.objects.values()])
    assert first["access_token"] not in stored
    assert first["refresh_token"] not in stored

    second = app.send(grant_type="refresh_token", refresh_token=first["refresh_token"]).json()
    holding(first["access_token"]).get("/me", 401), holding(second["access_token"]).get("/me")
    assert al.get("/me/authorisations")["results"][0]["scopes"] == ["read", "play"]
    al.delete(f"/me/authorisations/{app.id}"), holding(second["access_token"]).get("/me", 401)
    again = app.send(grant_type="refresh_token", refresh_token=second["refresh_token"])
    assert again.json()["error"] == "invalid_grant"


@pytest.mark.parametrize("how", ["itself", "deleted", "expired"])
def test_an_apps_token_ends(time, app, bo, how):
    token = app.redeem()["access_token"]
    holding(token).get("/me")
    {
        "itself": lambda: app.send("/oauth/revoke", token=token),
        "deleted": lambda: bo.delete(f"/me/apps/{app.id}"),
        "expired": lambda: time.passes(hours=8),
    }[how]()
    holding(token).get("/me", 401)


@pytest.mark.parametrize(
    "changes",
    [
        {"code_challenge": None},
        {"code_challenge_method": "plain"},
        {"scope": "keys"},
        {"response_type": "token"},
        {"redirect_uri": "https://evil.test/"},
        {"client_id": "nobody"},
        {"client_id": "a\0"},
    ],
    ids=str,
)
def test_a_faulty_request_gets_no_code(app, changes):
    answer = app.ask(**changes)
    if answer.status_code == 200:
        form = {k: v for k, v in answer.context["form"].initial.items() if v}
        answer = app.browser.post("/oauth/authorize", form | {"allow": "yes"})
    assert (
        answer.status_code == 400
        or answer.url.startswith(f"{BACK}?error=")
        or "#error=" in answer.url
    )


def test_a_confidential_app_needs_its_secret_and_no_other_grant_works(bo, browser):
    app = App(bo, browser, confidential=True)
    assert app.redeem()["error"] == "invalid_client"
    secret = app.registered["client_secret"]
    assert app.redeem(client_secret=secret)["token_type"] == "Bearer"
    for grant in ("password", "client_credentials", "urn:ietf:params:oauth:grant-type:device_code"):
        assert app.send(grant_type=grant, client_secret=secret).status_code == 400


@pytest.mark.parametrize(
    "uri",
    [
        *("http://app.test/", "http://127.0.0.1@app.test/", "https://a.test/#x", "x", "http://["),
        *("javascript:alert(1)", "javascript://localhost/%0Aalert(1)", "data:/text/html,x"),
        *("file:/etc/hosts", "intent://back", "myapp:/back", "com.example.app:back"),
    ],
)
def test_unsafe_redirect_addresses_are_refused(al, uri):
    assert (
        "redirect_uris" in al.post("/me/apps", {"name": "A", "redirect_uris": [uri]}, 400)["fields"]
    )


def test_guests_must_sign_up_first_and_the_endpoints_can_be_discovered(app):
    app.browser = Client()
    app.browser.post("/api/v1/guests", {"nickname": "Zoë"}, "application/json")
    assert app.ask().url.startswith("/accounts/login/")
    found = Client().get("/.well-known/oauth-authorization-server").json()
    assert (found["token_endpoint"], found["code_challenge_methods_supported"]) == (
        "http://testserver/oauth/token",
        ["S256"],
    )


@pytest.mark.parametrize(
    ("back", "shown"),
    [
        ("com.example.app:/back", "com.example.app"),
        ("com.example.app://ants.example.org/back", "com.example.app"),
        ("http://127.0.0.1/back", "127.0.0.1"),
    ],
)
def test_a_native_app_signs_in_and_hears_of_errors(bo, browser, back, shown):
    app = App(bo, browser, redirect_uris=[back])
    assert f"<strong>{shown}</strong>" in app.ask().text
    assert app.consent()["error"] == ["access_denied"]
    assert app.ask(scope="keys").url.startswith(f"{back}?error=invalid_scope")
    assert holding(app.redeem()["access_token"]).get("/me")["username"] == "al"
    assert app.ask(approval_prompt="auto").status_code == 200


@pytest.mark.parametrize("back", ["javascript:alert(1)", "http://app.test/"])
def test_denying_with_a_changed_form_leads_nowhere_unsafe(app, back):
    form = {k: v for k, v in app.ask().context["form"].initial.items() if v}
    form["redirect_uri"] = back
    answer = app.browser.post("/oauth/authorize", form, headers={"accept": "text/html"})
    assert answer.status_code == 400


def test_every_form_on_the_way_may_post_only_to_the_site(app):
    for page in (app.ask(), Client().get("/accounts/login/"), Client().get("/accounts/signup/")):
        assert "form-action 'self'" in page["Content-Security-Policy"]
