"""A third party's page, on another origin, signs in by OAuth and follows a match."""

from hashlib import sha256
from urllib.parse import parse_qs, urlencode, urlsplit

import httpx
from django.utils.http import urlsafe_base64_encode
from playwright.sync_api import expect

from tests.support.client import start

VERIFIER = "v" * 50
CLIENT = """async ({ site, form, match }) => {
    const sent = await fetch(`${site}/oauth/token`, { method: "POST", body: new URLSearchParams(form) });
    const headers = { Authorization: `Bearer ${(await sent.json()).access_token}` };
    const ticket = async () => (await (await fetch(`${site}/api/v1/tickets`, { method: "POST", headers })).json()).ticket;
    const first = (source) => new Promise((resolve) => (source.onmessage = (event) => resolve(JSON.parse(event.data))));
    const socket = `${site.replace("http", "ws")}/ws/matches/${match}`;
    return {
        etag: (await fetch(`${site}/api/v1/matches/${match}`, { headers })).headers.has("ETag"),
        event: (await first(new EventSource(`${site}/api/v1/events/stream?ticket=${await ticket()}`))).type,
        byTicket: (await first(new WebSocket(`${socket}?ticket=${await ticket()}`))).match.state.hand?.length,
        byCookie: (await first(new WebSocket(socket))).match.state.hand,
        cookies: await fetch(`${site}/api/v1/me`, { credentials: "include" }).then(() => "read", () => "refused"),
    };
}"""  # noqa: E501


def test_a_browser_client_on_another_origin(site, visit, receiver):
    me, (author,) = visit(site), site.players(1)
    match, _ = start(me.sign_in(), author)
    back = receiver.url  # any page on another port will do
    app = author.post("/me/apps", {"name": "Viewer", "redirect_uris": [back]}, 201)
    shared = {"client_id": app["client_id"], "redirect_uri": back}
    challenge = urlsafe_base64_encode(sha256(VERIFIER.encode()).digest())
    asking = {"response_type": "code", "code_challenge": challenge, "code_challenge_method": "S256"}
    me.page.goto(f"/oauth/authorize?{urlencode(shared | asking)}")
    me.press(me.button("Allow"))
    me.page.wait_for_url(f"{back}*")
    code = parse_qs(urlsplit(me.page.url).query)["code"][0]
    form = {**shared, "grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    seen = me.page.evaluate(CLIENT, {"site": site.url, "form": form, "match": match["id"]})
    by_token = {"etag": True, "event": "match_started", "byTicket": 3}
    assert seen == {**by_token, "byCookie": None, "cookies": "refused"}


def test_a_native_app_gets_its_code_after_a_sign_up(site, visit):
    me, (author,), back = visit(site), site.players(1), "com.example.anthill:/back"
    app = author.post("/me/apps", {"name": "Anthill", "redirect_uris": [back]}, 201)
    shared = {"client_id": app["client_id"], "redirect_uri": back}
    challenge = urlsafe_base64_encode(sha256(VERIFIER.encode()).digest())
    asking = {"response_type": "code", "code_challenge": challenge, "code_challenge_method": "S256"}
    me.page.goto(f"/oauth/authorize?{urlencode(shared | asking)}")
    me.page.locator("main").get_by_role("link", name="Sign up").click()
    me.fill_in_sign_up()
    with me.page.expect_request(lambda request: request.url.startswith(back)) as opening:
        me.button("Allow").click()
    url = opening.value.url
    expect(me.page.get_by_role("link", name="Open the app")).to_have_attribute("href", url)
    code = parse_qs(urlsplit(url).query)["code"][0]
    form = {**shared, "grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    assert "access_token" in httpx.post(f"{site.url}/oauth/token", data=form).json()
