"""The copies of the OpenAPI document in the repository, and the check on breaking changes."""

import json
from functools import reduce
from operator import getitem

import pytest

from tests.contract import copies
from tests.contract.breaking import breaking_changes

pytestmark = pytest.mark.once

GONE = object()
ME, MATCHES = "paths /api/v1/me get", "paths /api/v1/matches get"


def released():
    return json.loads(copies.RELEASED.read_text())


def changed(place, change):
    """The released document with one value replaced, passed through a function, or removed."""
    document = released()
    *path, last = (f"components schemas {place}" if place[0].isupper() else place).split()
    parent = reduce(getitem, path, document)
    if change is GONE:
        del parent[last]
    else:
        parent[last] = change(parent[last]) if callable(change) else change
    return document


def plus(item):
    return lambda items: [*items, item]


def minus(item):
    return lambda items: [each for each in items if item not in json.dumps(each)]


def test_the_copy_in_docs_is_current():
    is_current = copies.CURRENT.read_text() == copies.as_text(copies.generated())
    assert is_current, "Run scripts/openapi."


def test_nothing_released_is_broken():
    assert breaking_changes(released(), copies.generated()) == copies.ACCEPTED


@pytest.mark.parametrize(
    ("place", "change", "message"),
    [
        (ME, GONE, "GET /api/v1/me is gone"),
        (f"{ME} operationId", "who", "another operationId"),
        (f"{ME} responses 200", GONE, "200 is gone"),
        (f"{ME} responses 200 content", {}, "no longer application/json"),
        (f"{MATCHES} security", lambda ways: [way for way in ways if way], "open to visitors"),
        (f"{MATCHES} parameters", minus('"mine"'), "query mine is gone"),
        (f"{MATCHES} parameters", plus({"in": "query", "name": "x", "required": True}), "x is now"),
        ("paths /api/v1/matches/{id}/join post requestBody required", True, "body is now required"),
        ("CreateMatch properties bots", GONE, "CreateMatch.bots is gone"),
        ("CreateMatch required", plus("seats"), "CreateMatch.seats is now required"),
        ("CreateMatch properties seats maximum", 4, "seats has a narrower maximum"),
        ("CreateMatch properties invite items minLength", 3, "invite[] has a narrower minLength"),
        ("CreateMatch properties turn_seconds type", "integer", "no longer takes null"),
        ("CreateMatch properties rated default", True, "rated has another default"),
        ("Guest properties nickname pattern", "^a", "nickname has a narrower pattern"),
        ("Guest properties nickname enum", ["al"], "no longer takes any value"),
        ("Subscription additionalProperties", False, "no longer takes unknown fields"),
        ("BotLevel enum", minus("easy"), "no longer takes easy"),
        ("Step oneOf", minus("RaidStep"), "no longer takes RaidStep"),
        ("Match properties version", GONE, "Match.version is gone"),
        ("Match required", minus("version"), "Match.version is now optional"),
        ("Match properties version type", ["integer", "null"], "version may now be null"),
        ("Match properties version type", "number", "version may now be number"),
        ("Match properties version", {}, "version may now be anything"),
        ("Match properties created_at format", GONE, "no longer a date-time"),
        ("State properties hand_sizes items type", "string", "hand_sizes[] may now be string"),
        ("InvalidProblem properties fields", GONE, "InvalidProblem.fields is gone"),
        ("x-sockets /ws/me", GONE, "/ws/me is gone"),
        ("MatchServerFrame oneOf", minus("RevealFrame"), "is never RevealFrame"),
        ("RevealFrame properties type const", "show", "type is no longer reveal"),
        ("GrabFrame required", plus("reaction_ms"), "reaction_ms is now required"),
    ],
)
def test_a_breaking_change_is_named(place, change, message):
    assert message in "\n".join(breaking_changes(released(), changed(place, change)))


def test_a_renamed_component_is_a_breaking_change():
    renamed = copies.RELEASED.read_text().replace('Rondel"', 'Wheel"')
    assert breaking_changes(released(), json.loads(renamed)) == ["The component Rondel is gone"]


@pytest.mark.parametrize(
    ("place", "change"),
    [
        ("paths /api/v1/new", {"get": {"responses": {}}}),
        (f"{ME} description", "Reworded."),
        (f"{MATCHES} parameters", plus({"in": "query", "name": "x", "schema": {}})),
        ("CreateMatch properties colour", {"type": "string"}),
        ("CreateMatch required", []),
        ("CreateMatch properties seats maximum", 8),
        ("CreateMatch properties seats type", ["number", "null"]),
        ("Game enum", plus("chess")),
        ("Match properties colour", {"type": "string"}),
        ("Match properties you type", "integer"),
        ("MeServerFrame oneOf", plus({"$ref": "#/components/schemas/ChatFrame"})),
    ],
)
def test_growth_breaks_nothing(place, change):
    assert breaking_changes(released(), changed(place, change)) == []


def test_neither_refreshing_nor_releasing_silences_a_break(tmp_path, monkeypatch):
    before, broken, grown = released(), changed(ME, GONE), changed("Game enum", plus("chess"))
    monkeypatch.setattr(copies, "CURRENT", tmp_path / "current.json")
    monkeypatch.setattr(copies, "RELEASED", tmp_path / "released.json")
    copies.RELEASED.write_text(copies.as_text(before))
    for release in (False, True):
        assert copies.refresh(broken, release=release) == ["GET /api/v1/me is gone"]
    assert (copies.refresh(grown, release=False), released()) == ([], before)
    assert (copies.refresh(grown, release=True), released()) == ([], grown)
