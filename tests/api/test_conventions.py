"""Authentication, error bodies and hostile input."""

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from games.antsy.rules.steps import STEP_TYPES
from games.api import matches
from tests.support.client import start_past_setup


def test_me(al, stranger):
    me = {"id": al.user.pk, "username": "al", "is_bot": False, "is_guest": False}
    assert al.get("/me") == al.get("/me/") == me
    assert stranger.call("GET", "/me", expect=401)["WWW-Authenticate"] == "Bearer"
    al.call(
        "GET",
        "/me",
        expect=200,
        headers={"Accept": "text/html", "Authorization": f"bearer  {al.token}"},
    )


def test_a_bad_token_is_refused_even_on_a_public_route(al):
    al.call("GET", "/matches", expect=401, headers={"Authorization": "Bearer ant_é"})
    al.user.is_active = False
    al.user.save()
    al.get("/matches", 401)


def test_a_session_needs_its_csrf_token(al):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(al.user)
    browser.get("/lobby/")

    def create(**headers):
        return browser.post(
            "/api/v1/matches/", {"game": "antsy"}, "application/json", headers=headers
        )

    assert create().json()["code"] == "forbidden"
    assert create(x_csrftoken=browser.cookies["csrftoken"].value).status_code == 201


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [
        ("GET", "/nothing", "not_found"),
        ("POST", "/nothing/", "not_found"),
        ("GET", "/matches/%00", "not_found"),
        ("GET", "/matches/nonsense/turns", "not_found"),
        ("DELETE", "/matches", "method_not_allowed"),
    ],
)
def test_unknown_routes_are_problems_too(al, method, path, code):
    assert al.call(method, path).json()["code"] == code


def test_a_database_outage_is_a_503(al, monkeypatch):
    def refuse(*_):
        raise OperationalError("connection refused")

    monkeypatch.setattr(matches, "load_visible_match", refuse)
    assert al.call("GET", "/matches/x", expect=503)["Retry-After"] == "5"


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"null",
        b"[]",
        b"\xff\xfe",
        b"[" * 30_000,
        b'{"turn": 2, "steps": ' + b"[" * 20 + b"]" * 20 + b"}",
        b'{"turn": NaN, "steps": []}',
        b'{"turn": 1' + b"0" * 5000 + b"}",
        b'{"\\ud800": 1}',
        {"turn": 2, "steps": []},
        {"turn": 2, "steps": {}},
        {"turn": 2, "steps": [None]},
        {"turn": 2, "steps": [{"do": "move_bug", "to": "dig"}] * 33},
        *(
            {"turn": turn, "steps": [{"do": "move_bug", "to": "dig"}]}
            for turn in ("2", 2.0, True, -1, None)
        ),
    ],
    ids=lambda body: repr(body)[:40],
)
def test_a_malformed_turn_is_a_400_and_changes_nothing(al, bo, body):
    match, (first, _) = start_past_setup(al, bo)
    problem = first.post(f"/matches/{match['id']}/turns", body, 400)
    assert (problem["code"], type(problem["fields"])) == ("invalid", dict)
    assert first.view(match) == match


def test_a_byte_order_mark_is_forgiven_and_a_form_is_explained(al):
    al.post("/matches", b'\xef\xbb\xbf{"game": "antsy"}', 201)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert "application/json" in al.post("/matches", b"game=antsy", 400, form)["detail"]


def test_no_json_breaks_the_server(al, bo):
    match, (first, _) = start_past_setup(al, bo)
    words = st.sampled_from(
        [*STEP_TYPES, "dig", "curve", "NE", "antsy", "easy", "bo", "\ud800", "\0"]
    )
    step_keys = ["do", "to", "tile", "x", "y", "openings", "infect", "seat"]
    keys = st.sampled_from([*step_keys, "game", "seats", "invite", "bots", "options"])
    values = st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | words | st.text(),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
        max_leaves=6,
    )

    @settings(max_examples=200)
    @given(st.dictionaries(keys, values, max_size=4), words)
    def check(fields, do):
        turn = {"turn": match["turn"], "steps": [match["legal_steps"][0], {"do": do, **fields}]}
        assert first.call("POST", f"/matches/{match['id']}/turns/preview", turn).status_code < 500
        assert first.call("POST", "/matches", {"game": "antsy", **fields}).status_code < 500

    check()


@pytest.mark.once
def test_the_openapi_document_is_valid_and_served(db, client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/matches/{id}/turns" in client.get("/api/v1/schema").json()["paths"]
    assert b"swagger-ui" in client.get("/api/v1/docs/").content
