"""Requests that arrive together, at a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import start
from tests.support.together import at_once, statuses


@pytest.fixture(scope="module")
def players(site):
    return site.players(7)


@pytest.mark.parametrize("attempt", range(5))
def test_the_same_turn_sent_many_times_has_one_effect(players, attempt):
    match, (first, _) = start(*players[:2])
    turn = (first, f"/matches/{match['id']}/turns", {"turn": 0, "steps": match["legal_steps"][:1]})
    assert statuses(at_once([turn] * 6)) == [200] * 5 + [201]
    assert (len(first.history(match)), first.view(match)["version"]) == (1, match["version"] + 1)


@pytest.mark.parametrize("attempt", range(5))
def test_of_different_turns_one_is_stored_and_the_rest_are_told(players, attempt):
    match, (first, _) = start(*players[:2])
    steps = match["legal_steps"]
    answers = at_once(
        [(first, f"/matches/{match['id']}/turns", {"turn": 0, "steps": [s]}) for s in steps]
    )
    assert statuses(answers) == [201] + [409] * 7
    accepted = [
        [step] for step, answer in zip(steps, answers, strict=True) if answer.status_code == 201
    ]
    assert [entry["steps"] for entry in first.history(match)] == accepted


@pytest.mark.parametrize("attempt", range(5))
def test_nobody_is_seated_twice_and_no_table_is_overfull(players, attempt):
    match = players[0].create(seats=3)
    answers = at_once([(player, f"/matches/{match['id']}/join") for player in players[1:] * 2])
    assert statuses(answers) == [200] * 4 + [409] * 8
    seated = players[0].view(match)["players"]
    assert [player["seat"] for player in seated] == [0, 1, 2]
    assert len({player["id"] for player in seated}) == 3


def test_one_idempotency_key_makes_one_match(players):
    create = (
        players[0],
        "/matches",
        {"game": "antsy", "bots": ["hard"]},
        ("Idempotency-Key", "once"),
    )
    assert len({answer.json()["id"] for answer in at_once([create] * 6)}) == 1


def test_of_matches_that_end_at_once_only_one_is_the_first(site):
    winner, loser = site.players(2)
    matches = [start(winner, loser, rated=True)[0] for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert sum(end["rated"] for end in pool.map(loser.resign, matches)) == 1


def test_two_who_switch_to_each_other_at_once_get_one_match(site):
    pair = site.players(2)
    for _ in range(3):
        ids = [
            player.post("/quick-play", {"game": "antsy", "turn_seconds": seconds})["id"]
            for player, seconds in zip(pair, (4000, 5000), strict=True)
        ]
        calls = [(pair[n], f"/matches/{ids[n]}/switch", {"to": ids[1 - n]}) for n in (0, 1)]
        assert len({answer.json()["id"] for answer in at_once(calls * 2)}) == 1
        assert {pair[0].view({"id": each})["status"] for each in ids} == {"active", "aborted"}


def test_a_day_gets_one_puzzle_and_the_same_try_counts_once(players):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda player: player.get("/puzzles/daily"), players[:4])
    assert others == [first] * 3
    call = (players[0], f"/puzzles/{first['id']}/attempts", {"steps": first["legal_steps"][:1]})
    assert [answer.json()["result"]["tries"] for answer in at_once([call] * 4)] == [1] * 4
