"""The OpenAPI document is exact, and its examples are true."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client
from jsonschema_rs import ValidationError

from games.antsy.rules.building import _MISFITS
from games.antsy.serializers.shapes import RULES
from games.sockets.routes import router
from tests.support.client import start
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


def test_the_example_turn_can_be_played(al, bo):
    [example] = components()["PlayTurn"]["examples"]
    tiles = {step["tile"] for step in example["steps"] if "tile" in step}
    for _ in range(200):  # until the rondel and the hand suit it
        match, (first, second) = start(al, bo)
        first.play(match, [{"do": "settle", "hill": "north", "mulligan": False}])
        second.idle(match)
        match = first.view(match)
        if example["steps"][0] in match["legal_steps"] and tiles <= set(match["state"]["hand"]):
            break
    first.post(f"/matches/{match['id']}/turns", example, 201)


def test_every_enum_has_a_name():
    inline = [at for at, node in nodes(openapi()) if len(node.get("enum", ())) > 1 and len(at) > 3]
    assert inline == [], "Name it with `words`, or in a game's `Shapes.enums`."


def is_vague(schema):
    needs = {
        "object": {"properties", "additionalProperties"},
        "array": {"items", "prefixItems"},
        "None": {"$ref", "allOf", "anyOf", "oneOf", "const", "enum"},
    }.get(str(schema.get("type")))
    return bool(needs) and not needs & set(schema)


def schemas_in(document):
    """Wherever one stands, since an untyped one does not look like a schema."""
    for where, node in nodes(document):
        holder, key = ("", "", *where)[-2:]
        is_listed = holder in ("schemas", "properties", "allOf", "anyOf", "oneOf", "prefixItems")
        if is_listed or key in ("schema", "items", "additionalProperties"):
            yield where, node


def test_nothing_is_untyped():
    assert [where for where, schema in schemas_in(openapi()) if is_vague(schema)] == []


@pytest.mark.parametrize(
    "field",
    [{}, {"description": "JSON"}, {"readOnly": True}, {"type": "object"}, {"type": "array"}],
)
def test_an_untyped_field_fails_that_test(field):
    document = {"schemas": {"Body": {"type": "object", "properties": {"planted": field}}}}
    assert [at[-1] for at, schema in schemas_in(document) if is_vague(schema)] == ["planted"]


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


def test_several_clients_can_fetch_it_at_once():
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: Client().get("/api/v1/schema"), range(4)))
    assert [answer.status_code for answer in answers] == [200] * 4
    assert len({answer.content for answer in answers}) == 1
