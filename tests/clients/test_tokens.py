"""Personal tokens, bot accounts, rate limits, CORS and ETags."""

import pytest
from django.test import Client

from games.actions import limits
from tests.support.client import holding, start, start_with_turn_of


def test_a_token_has_scopes_an_expiry_and_a_last_use(time, al):
    made = al.post("/me/tokens", {"label": "viewer", "scopes": ["Read"], "days": 2}, 201)
    viewer = holding(made["token"])
    assert "“play”" in viewer.create(403)["detail"]
    time.passes(days=1)
    viewer.get("/matches?mine=true")
    listed = al.get("/me/tokens")["results"][0]
    assert (listed["scopes"], listed["last_used_at"]) == (["read"], "2030-06-04T12:00:00.000Z")
    time.passes(days=1)
    viewer.get("/me", 401)


def test_a_token_makes_none_stronger_or_longer_lived(time, al):
    first = al.post("/me/tokens", {"label": "a", "scopes": ["keys", "read"], "days": 1}, 201)
    weak = holding(first["token"])
    weak.post("/me/tokens", {"label": "b", "scopes": ["play"]}, 403)
    second = weak.post("/me/tokens", {"label": "b", "scopes": ["read"]}, 201)
    assert second["expires_at"] == first["expires_at"]
    al.delete(f"/me/tokens/{first['id']}"), weak.get("/me", 401)


def test_the_page_gives_only_the_ticked_scopes(browser):
    assert (
        "scopes"
        in browser.post("/accounts/tokens/", {"label": "a", "days": ""}).context["form"].errors
    )
    page = browser.post("/accounts/tokens/", {"label": "a", "days": 7, "scopes": ["read"]})
    assert (page.context["made"].granted, bool(page.context["made"].expires_at)) == (["read"], True)


def test_a_bot_is_owned_labelled_and_blocked_with_its_owner(al, bo, browser):
    al.post("/me/bots", {"username": "BO"}, 400)
    robot = holding(al.post("/me/bots", {"username": "robot"}, 201)["token"])
    assert (bo.get("/players/robot")["owner"], robot.get("/me")["is_bot"]) == ("al", True)
    robot.post("/me/bots", {"username": "minion"}, 403), bo.post("/me/bots/robot/token", expect=404)
    robot.create(400, invite=["bo"], rated=True)
    table = robot.create(invite=["bo"])
    assert bo.get("/notices")["results"][0]["text"].startswith("robot (bot) invites")
    assert "Run by al" in browser.get("/players/robot/").text
    bo.put("/me/relations/block/al"), robot.create(403, invite=["bo"]), bo.join(table, 403)

    renewed = holding(al.post("/me/bots/Robot/token", expect=201)["token"])
    robot.get("/me", 401), renewed.get("/me")
    assert al.delete("/me/bots/robot")["results"] == []
    renewed.get("/me", 401)


@pytest.fixture
def tight(monkeypatch, time):
    for name, most in [("ACCOUNT", 3), ("ANONYMOUS", 2), ("ADDRESS", 8)]:
        name += "_REQUESTS"
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))


def test_requests_are_limited_by_account_with_headers(tight, time, al, bo):
    answers = [al.call("GET", "/me") for _ in range(4)]
    assert [(a.status_code, a["RateLimit-Remaining"]) for a in answers] == [
        *[(200, "2"), (200, "1"), (200, "0"), (429, "0")]
    ]
    assert [answers[3][name] for name in ("RateLimit-Limit", "Retry-After")] == ["3", "60"]
    bo.get("/me"), time.passes(minutes=1), al.get("/me")


def test_and_by_address_bad_tokens_included(tight, al, stranger):
    assert [stranger.call("GET", "/matches").status_code for _ in range(3)] == [200, 200, 429]
    assert [holding("wrong").call("GET", "/me").status_code for _ in range(6)] == [401] * 5 + [429]
    al.get("/me", 429)
    elsewhere = [Client(REMOTE_ADDR=f"2001:db8::{n}").get("/api/v1/matches") for n in range(3)]
    assert [answer.status_code for answer in elsewhere] == [200, 200, 429]


def test_an_address_past_its_limit_costs_no_query_and_no_account_anything(
    tight, time, al, django_assert_num_queries
):
    for _ in range(8):
        holding("wrong").get("/me", 401)
    with django_assert_num_queries(0):
        for _ in range(4):
            al.get("/me", 429)
    elsewhere = Client(REMOTE_ADDR="192.0.2.1", headers={"Authorization": f"Bearer {al.token}"})
    assert elsewhere.get("/api/v1/me")["RateLimit-Remaining"] == "2"
    time.passes(minutes=1), al.get("/me")


def test_other_origins_may_use_tokens_and_never_cookies(al, browser):
    origin = {"Origin": "https://app.test"}
    asking = {"Access-Control-Request-Method": "POST", **origin}
    preflight = Client().options("/api/v1/matches", headers=asking)
    assert "authorization" in preflight["Access-Control-Allow-Headers"]
    for answer in (
        preflight,
        al.call("GET", "/me", headers=origin),
        browser.get("/api/v1/me", headers=origin),
    ):
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer
    assert "Access-Control-Allow-Origin" not in browser.get("/accounts/tokens/", headers=origin)


@pytest.mark.parametrize("end", ["", "/turns"])
def test_a_match_that_has_not_changed_is_not_sent_again(al, bo, end):
    match = start_with_turn_of(al, bo)
    path = f"/api/v1/matches/{match['id']}{end}"
    tag = al.call("GET", path)["ETag"]

    def ask():
        headers = {"Authorization": f"Bearer {al.token}", "If-None-Match": tag}
        return Client().get(path, headers=headers)

    assert (ask().status_code, ask().content, ask()["ETag"]) == (304, b"", tag)
    al.idle(match)
    assert ask().status_code == 200


def test_a_client_can_draw_the_rondel(al, bo, stranger):
    match, _ = start(al, bo)
    names = [
        segment["name"] for segment in stranger.get(f"/rulesets/{match['ruleset']}")["segments"]
    ]
    assert (len(names), match["state"]["rondel"]["black"] in names) == (7, True)
    stranger.get("/rulesets/chess", 404)


def test_an_export_keeps_to_the_tokens_scopes(al):
    def export(expect, *scopes):
        token = al.post("/me/tokens", {"label": "a", "scopes": scopes}, 201)["token"]
        return holding(token).get("/me/export", expect)

    export(403, "account")
    assert "webhooks" not in export(200, "account", "read")
    assert "webhooks" in export(200, "account", "read", "keys")


def test_a_bots_token_can_neither_farm_ratings_nor_outlast_being_replaced(al, receiver):
    one, two = (holding(al.post("/me/bots", {"username": n}, 201)["token"]) for n in ("r1", "r2"))
    two.join(one.create(rated=True), 403), one.post("/me/delete", {"username": "r1"}, 403)
    one.post("/webhooks", {"url": receiver.url}, 201)
    assert (
        holding(al.post("/me/bots/r1/token", expect=201)["token"]).get("/webhooks")["results"] == []
    )
