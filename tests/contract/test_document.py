"""The OpenAPI document is exact, and its examples are true."""

import re

import pytest
from jsonschema_rs import ValidationError

from games.antsy.rules.building import _MISFITS
from games.antsy.serializers.shapes import RULES
from games.sockets.routes import router
from tests.support.client import start_with_turn_of
from tests.support.openapi import check_against_openapi, check_frame, openapi, validate
from tests.support.site import ROOT

pytestmark = pytest.mark.once


def components():
    return openapi()["components"]["schemas"]


def nodes(node, where=()):
    if isinstance(node, dict):
        yield where, node
    if isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            if key != "examples":
                yield from nodes(inner, (*where, key))


def test_every_example_fits_its_schema():
    for name, schema in components().items():
        for example in schema.get("examples", ()):
            validate({"$ref": f"#/components/schemas/{name}"}, example)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/matches", "CreateMatch"),
        ("/quick-play", "QuickPlay"),
        ("/tournaments", "CreateTournament"),
    ],
)
def test_the_site_takes_the_example_requests(al, bo, path, name):
    for example in components()[name]["examples"]:
        assert al.call("POST", path, example).status_code < 300


def test_the_example_turn_is_well_formed(al, bo):
    [example] = components()["PlayTurn"]["examples"]
    match = start_with_turn_of(al, bo)
    answer = al.call("POST", f"/matches/{match['id']}/turns", {**example, "turn": match["turn"]})
    assert answer.status_code in (201, 422)  # the deal decides whether it is legal


def test_every_enum_has_a_name():
    inline = [at for at, node in nodes(openapi()) if len(node.get("enum", ())) > 1 and len(at) > 3]
    assert inline == [], "Name it with `words`, or in a game's `Shapes.enums`."


def test_nothing_is_untyped():
    vague = [
        where
        for where, node in nodes(openapi())
        if (node == {} and "security" not in where)
        or (node.get("type") == "object" and not {"properties", "additionalProperties"} & set(node))
    ]
    assert vague == []


def test_every_rule_that_refuses_a_step_is_listed():
    source = "".join(file.read_text() for file in (ROOT / "games/antsy/rules").glob("*.py"))
    named = re.findall(r'"(\w+)",\s+(?:gettext|detail|_[A-Z]+\[)', source)
    assert {*named, *_MISFITS} - set(components()["CautionCode"]["enum"]) == set(RULES)


def test_every_socket_is_listed():
    paths = [path[1:].replace("{id}", "a" * 12) for path in openapi()["x-sockets"]]
    for route in router.routes[:-1]:  # the last refuses all the rest
        assert any(route.pattern.match(path) for path in paths), route


@pytest.mark.parametrize(
    "frame",
    [
        {"type": "tournament"},
        {"type": "tournament", "version": "1"},
        {"type": "tournament", "version": 1, "undocumented": True},
        {"type": "chat", "room": "players"},
    ],
)
def test_an_undocumented_frame_fails_a_test(frame):
    with pytest.raises(ValidationError):
        check_frame("/ws/tournaments/x", "server", frame)


def test_an_undocumented_refusal_fails_a_test():
    problem = {"status": 409, "code": "match_full"}
    with pytest.raises(AssertionError, match="resign does not document"):
        check_against_openapi(
            "POST", "/api/v1/matches/x/resign", 409, "application/problem+json", problem
        )
