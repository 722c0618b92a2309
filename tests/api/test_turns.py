import pytest
from django.db import connection

from games.antsy.rules.position import position_to_json
from games.api import turns
from games.models import Match
from games.queries.history import position_after
from games.queries.match import load_match
from tests.antsy.support.advice import advised_steps, play_on
from tests.antsy.support.positions import freeing
from tests.antsy.support.scenes import nearly_done
from tests.support.client import Player, start, start_past_setup

SETTLE = [{"do": "settle", "hill": "north", "mulligan": False}]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_whole_match_and_its_replay(fresh, stranger, count):
    match, seated = start(*(Player(f"p{n}") for n in range(count)))
    opening = stranger.view(match)["state"]
    end = play_on(match, seated)
    assert (end["status"], end["legal_steps"], end["deadline"]) == ("finished", [], None)
    assert min(player["place"] for player in end["players"]) == 1
    assert [entry["turn"] for entry in stranger.history(end)] == list(range(end["turn"]))

    loaded = load_match(end["id"])
    assert position_after(loaded, end["turn"]) == loaded.position
    states = f"/matches/{end['id']}/states"
    assert stranger.get(f"{states}/0")["state"] == opening
    assert stranger.get(f"{states}/{end['turn']}")["state"] == stranger.view(end)["state"]
    stranger.get(f"{states}/{end['turn'] + 1}", 404)


def test_only_the_mover_has_legal_steps_and_only_players_have_hands(al, bo, cy, stranger):
    match, (_, second) = start(al, bo)
    assert len(match["legal_steps"]) == 8
    assert (second.view(match)["legal_steps"], len(second.view(match)["state"]["hand"])) == ([], 3)
    for spectator in (cy, stranger):
        seen = spectator.view(match)
        assert (seen["you"], seen["state"]["hand"], seen["legal_steps"]) == (None, None, [])


@pytest.mark.parametrize("route", ["play", "preview"])
def test_refusals_come_in_the_contracts_order(al, bo, cy, stranger, route):
    def code(player, match, turn, status):
        return getattr(player, route)({**match, "turn": turn}, SETTLE, status)["code"]

    assert code(al, al.create(), 5, 409) == "match_not_active"
    match, (first, second) = start(al, bo)
    assert code(stranger, match, 0, 401) == "unauthenticated"
    assert code(cy, match, 0, 403) == "forbidden"
    assert code(first, {"id": "0" * 12}, 0, 404) == "not_found"
    assert code(second, match, 10**30, 409) == "stale_turn"
    assert code(second, match, 0, 409) == "not_your_turn"
    assert first.view(match) == match


def test_a_retry_gets_the_match_as_it_is_now(al, bo):
    match, (first, second) = start(al, bo)
    played = first.play(match, SETTLE)
    assert first.play(match, [{"do": "settle", "hill": "NORTH"}], 200) == played
    assert first.play(match, [{**SETTLE[0], "hill": "east"}], 409)["code"] == "stale_turn"
    assert second.play(match, SETTLE, 409)["code"] == "stale_turn"
    second.resign(match)
    assert first.play(match, SETTLE, 200)["status"] == "aborted"
    assert len(first.history(match)) == 2


def test_an_illegal_step_is_explained_and_undoes_the_whole_turn(al, bo):
    match, (first, _) = start_past_setup(al, bo)
    problem = first.play(match, [match["legal_steps"][0], *SETTLE], 422)
    assert (problem["code"], problem["step"], problem["rule"]) == (
        "illegal_step",
        1,
        "already_settled",
    )
    assert problem["detail"] == "You have chosen your hill already."
    assert first.view(match) == match


def test_a_preview_stores_and_draws_nothing(al, bo):
    match, (first, _) = start(al, bo)
    empty = first.preview(match, [])
    assert (empty["state"], empty["legal_steps"]) == (match["state"], match["legal_steps"])
    mulligan = first.preview(match, [{**SETTLE[0], "mulligan": True}])
    assert (mulligan["state"]["hand"], mulligan["legal_steps"]) == (match["state"]["hand"], [])
    assert mulligan["state"]["hills"][0]["seat"] == 0
    assert first.view(match) == match


def test_a_preview_says_what_is_left_and_warns(al, bo):
    match, (first, _) = start_past_setup(al, bo, options={"ruleset": "antsy-1"})
    stored = position_to_json(freeing(nearly_done(2), "dig")) | {"turn": match["turn"]}
    Match.objects.update(position=stored)
    dig = [{"do": "move_bug", "to": "dig"}]
    preview = first.preview(match, dig)
    assert preview["actions_left"] == [{"do": ["lay"], "times": 3}]
    assert [warning["code"] for warning in preview["warnings"]] == ["idle_turn"]

    finished = first.play(match, dig + preview["legal_steps"])
    assert (finished["status"], finished["state"]["finished"]) == ("active", [0])
    assert "You have finished" in first.resign(match, 403)["detail"]


def test_the_history_is_paged_and_can_start_later(al, bo, monkeypatch):
    match = play_on(*start(al, bo), turns=5)
    monkeypatch.setattr(turns, "HISTORY_PAGE", 2)
    page = al.get(f"/matches/{match['id']}/turns?after=0")
    assert [entry["turn"] for entry in page["results"]] == [1, 2]
    page = al.get(page["next"])
    assert ([entry["turn"] for entry in page["results"]], page["next"]) == ([3, 4], None)


def test_a_turn_and_a_preview_take_few_statements(al, bo, django_assert_num_queries):
    match, (first, _) = start_past_setup(al, bo)
    steps = advised_steps(match)
    with django_assert_num_queries(2):
        first.preview(match, steps)
    # The token, begin, the match with its seats, the writes, commit.
    writes = 1 if connection.vendor == "postgresql" else 4
    with django_assert_num_queries(4 + writes):
        first.play(match, steps)
