"""`options.ruleset`, and matches and tournaments that were stored before there was a choice."""

import pytest

from games.models import Match, Tournament
from tests.antsy.support.forms import FORM
from tests.support.client import start_past_setup
from tests.support.event import Event

CLASSIC = {"ruleset": "antsy-1"}


def mats_of(match):
    stored = Match.objects.get(pk=match["id"]).position
    return {match["ruleset"], match["options"]["ruleset"], stored["ruleset"]}


@pytest.mark.parametrize(("options", "mat"), [({}, "antsy-2"), (CLASSIC, "antsy-1")])
def test_a_rated_match_its_pages_and_its_rematch_are_on_the_chosen_mat(
    al, bo, browser, options, mat
):
    match, (first, _) = start_past_setup(al, bo, rated=True, options=options)
    assert mats_of(match) == {mat}
    actions = {each["name"]: each["actions"] for each in al.get(f"/rulesets/{mat}")["segments"]}
    for step in match["legal_steps"]:
        assert first.preview(match, [step])["actions_left"] == actions[step["to"]]
    rules = browser.get(f"/matches/{match['id']}/").context["page"]["links"]["rules"]
    assert ("<span>Salvage × 1</span>" in browser.get(rules).text) == (mat == "antsy-1")  # noqa: RUF001
    al.resign(match)
    assert al.post(f"/matches/{match['id']}/rematch")["ruleset"] == mat


def test_an_unknown_mat_is_refused(al, client):
    refusal = al.create(400, options={"ruleset": "antsy-9"})
    assert list(refusal["fields"]) == ["options.ruleset"]
    assert client.get("/rules/?ruleset=antsy-9").status_code == 404


def test_a_match_from_before_the_choice_is_played_again_on_its_mat(al, bo):
    match, _ = start_past_setup(al, bo, options=CLASSIC)
    Match.objects.update(options={"first_player": "random"})
    assert al.resign(match)["options"] == {"first_player": "random"}
    again = al.post(f"/matches/{match['id']}/rematch")
    assert mats_of(bo.join(again)) == {"antsy-1"}


@pytest.mark.parametrize(
    ("options", "stored", "mat"),
    [({}, None, "antsy-2"), (CLASSIC, None, "antsy-1"), ({}, {}, "antsy-1")],
    ids=["default", "chosen", "from before the choice"],
)
def test_a_tournaments_matches_are_on_its_mat(al, bo, client, options, stored, mat):
    event = Event(al, [al, bo], rated=True, options=options)
    if stored is not None:
        Tournament.objects.update(options=stored)
    assert ("Mat: Classic." in client.get(f"{event.path}/").text) == (mat == "antsy-1")
    event.order("start")
    assert mats_of(al.view({"id": event.tables()[0]["match"]})) == {mat}


def test_the_forms_offer_the_mat(browser):
    browser.post("/matches/new/", FORM | CLASSIC)
    assert Match.objects.get().ruleset == "antsy-1"
    event = {"name": "Cup", "format": "swiss", "table_size": 2, "time_zone": "UTC"}
    for game in ("antsy", "speedy_ants"):
        browser.post("/tournaments/new/", FORM | event | CLASSIC | {"game": game})
    assert Tournament.objects.get(game="antsy").options == CLASSIC
    assert "ruleset" not in Tournament.objects.get(game="speedy_ants").options


def test_the_classic_rules_lead_to_lessons_on_the_classic_mat(client, al):
    path, classic = "/learn/?ruleset=antsy-1", {"ruleset": "antsy-1"}
    assert f'href="{path}"' in client.get("/rules/", classic).text
    assert "discard up to 3 tiles" in client.get(path).text
    assert "discard up to 3 tiles" not in client.get("/learn/").text
    assert client.get("/learn/?ruleset=antsy-9").status_code == 404
    swap = {"do": "salvage", "tile": "queens_chamber", "give": "egg_chamber"}
    body = {"steps": [{"do": "move_bug", "to": "salvage"}, swap]}
    answers = [al.post("/lessons/salvage/preview", body | mat) for mat in (classic, {})]
    assert [each["progress"] for each in answers] == ["solved", "under_way"]
