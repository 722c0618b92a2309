"""Only the first barely played win over the same opponent is rated."""

import pytest

from games.actions.matches.rerating import recompute_ratings
from games.actions.matches.resign import resign
from games.core.registry import GAMES
from tests.support.client import Player, start
from tests.support.table import LiveTable


@pytest.fixture(autouse=True)
def recomputing_agrees(fresh):
    yield
    assert [recompute_ratings(game) for game in GAMES] == [0, 0]


def after_turns(turns, *players, **fields):
    match, seated = start(*players, rated=True, **fields)
    for player in seated * turns:
        player.idle(match)
    return match


def by_name(match, field):
    return {player["username"]: player[field] for player in match["players"]}


@pytest.mark.parametrize("game", GAMES)
def test_resigning_at_once_is_rated_once_each_way(al, bo, game):
    ends = [loser.resign(after_turns(0, al, bo, game=game)) for loser in (bo, bo, al, al, bo)]
    assert [end["rated"] for end in ends] == [True, False, True, False, False]
    assert (ends[1]["unrated_reason"], al.view(ends[1])["players"]) == (
        "repeat",
        ends[1]["players"],
    )
    assert al.get("/players/al")["ratings"][game]["games"] == 2


def test_five_turns_make_a_real_rematch(al, bo):
    ends = [bo.resign(after_turns(turns, al, bo)) for turns in (5, 0, 4, 5)]
    assert [end["rated"] for end in ends] == [True, True, False, True]


def test_running_out_of_time_is_no_way_round(time, al, bo):
    bo.resign(after_turns(0, al, bo))
    match = after_turns(1, al, bo, turn_seconds=60)
    if al.view(match)["legal_steps"]:
        al.idle(match)
    time.passes(seconds=61)
    end = al.view(match)
    assert (end["ended_by"], end["unrated_reason"]) == ("timeout", "repeat")


@pytest.mark.once
def test_a_race_counts_only_the_ants_that_the_loser_was_there_for(al, bo):
    def race(*, is_left):
        table = LiveTable.racing(al, bo, rated=True)
        if is_left:
            table.disconnect(bo)
        return table.win(al)["rated"]

    assert [race(is_left=left) for left in (True, True, False)] == [True, False, True]


def test_ants_that_nobody_won_are_not_play(al, bo):
    bo.resign(after_turns(0, al, bo, game="speedy_ants"))
    table = LiveTable.racing(al, bo, rated=True)
    for _ in range(5):
        table.wait(21), table.wait(3)
    assert resign(table.id, bo.user.pk, table.now).match.unrated_reason == "repeat"


def test_at_a_larger_table_the_others_stay_rated(al, bo, cy):
    cy.resign(after_turns(0, al, cy))
    match = after_turns(0, al, bo, cy)
    cy.resign(match)
    end = bo.resign(match)
    assert {name for name, after in by_name(end, "rating_after").items() if after} == {"al", "bo"}
    assert by_name(end, "unrated_reason") == {"al": None, "bo": None, "cy": "repeat"}
    match = after_turns(0, al, bo, cy)
    cy.resign(match)
    assert bo.resign(match)["unrated_reason"] == "repeat"


def test_the_rematch_of_a_match_that_turned_unrated_is_rated(al, bo):
    _, second = (bo.resign(after_turns(0, al, bo)) for _ in range(2))
    assert al.call("POST", f"/matches/{second['id']}/rematch").json()["rated"] is True


def test_one_owners_bots_are_one_opponent_even_once_deleted(al, bo):
    winner, rated = Player("winner", is_bot=True, owner=al.user), []
    for number in range(3):
        loser = Player(f"loser{number}", is_bot=True, owner=bo.user)
        rated.append(loser.resign(start(winner, loser, rated=True)[0])["rated"])
        played = Player(f"played{number}", is_bot=True, owner=bo.user)
        assert played.resign(after_turns(5, winner, played))["rated"]
        bo.delete(f"/me/bots/{loser.name}"), bo.delete(f"/me/bots/{played.name}")
    assert rated == [True, False, False]
    assert al.get("/players/winner")["leaderboards"]["antsy"]["opponents_needed"] == 2
