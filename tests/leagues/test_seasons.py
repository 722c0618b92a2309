"""A league from season to season."""

from datetime import timedelta

import pytest

from games.actions.players.moderation import reinstate, suspend
from games.models import Rating
from tests.support.client import Player
from tests.support.event import club
from tests.support.hall import club_with
from tests.support.ladder import Ladder

SMALL = {"division_size": 3, "promote": 1, "round_seconds": 6000}


def moves(ladder, division, season=1):
    table = ladder.director.get(f"{ladder.path}/seasons/{season}/divisions/{division}")
    return {row["username"]: row["move"] for row in table["standings"]}


def statuses(ladder):
    return [season["status"] for season in ladder.view()["seasons"]]


def news(player):
    return " ".join(notice["text"] for notice in player.get("/notices")["results"])


def test_the_top_go_up_the_bottom_go_down_and_the_next_starts_by_itself(time, al):
    ladder = Ladder.started(al, players := club(6), **SMALL)
    assert ladder.divisions() == [["p0", "p1", "p2"], ["p3", "p4", "p5"]]
    ends = {each["ends_at"] for event in ladder.events() for each in event["rounds"]}
    assert (len(ladder.unfinished()), *map(time.until, ends)) == (6, timedelta(seconds=6000))
    ladder.join(Player("new")), ladder.decide(), time.passes(seconds=1)
    assert moves(ladder, 1) == {"p2": "stay", "p1": "stay", "p0": "down"}
    assert "Ladder, season 1, division 2: p5 goes up a division." in news(players[5])
    assert time.until(ladder.view()["starts_at"]) == timedelta(seconds=600)
    time.passes(seconds=599)
    assert statuses(ladder) == ["finished"]
    time.passes(seconds=1)
    assert statuses(ladder) == ["finished", "active"]
    assert ladder.divisions() == [["p2", "p1", "p5"], ["p0", "p4"], ["p3", "new"]]
    history = al.get(f"{ladder.path}/players/P5")["results"]
    assert [(p["season"], p["division"], p["rank"], p["points"], p["move"]) for p in history] == [
        (2, 1, None, None, None),
        (1, 2, 1, 3, "up"),
    ]
    assert players[5].get(ladder.path)["you"]["latest"] == history[0]


def test_newcomers_are_placed_by_rating_and_a_full_tie_by_the_seeding(time, al):
    players = club(6)
    Rating.objects.create(
        user=players[5].user, game="antsy", mu=30, sigma=1, games=9, played_at=time.now
    )
    ladder = Ladder.started(al, players, **SMALL)
    assert ladder.divisions() == [["p5", "p0", "p1"], ["p2", "p3", "p4"]]
    time.passes(seconds=1)
    cycle = {"p0p1": "p0", "p1p5": "p1", "p0p5": "p5", "p2p3": "p2", "p3p4": "p3", "p2p4": "p4"}
    ladder.decide(lambda pair: cycle["".join(sorted(pair))]), time.passes(seconds=1)
    assert {row["place"] for event in ladder.events() for row in event["standings"]} == {1}
    ladder.order("start")
    assert ladder.divisions() == [["p5", "p0", "p2"], ["p1", "p3", "p4"]]


def test_a_leaver_plays_the_season_out_and_passes_the_promotion_on(time, al):
    ladder = Ladder.started(al, players := club(6), **SMALL)
    for player in players[4:]:
        assert not player.post(f"{ladder.path}/leave")["you"]["joined"]
    ladder.join(players[4])  # in time to keep their place
    assert len(ladder.unfinished()) == 6
    ladder.decide(), time.passes(seconds=1)
    assert moves(ladder, 2) == {"p5": "left", "p4": "up", "p3": "stay"}
    ladder.join(players[5]), ladder.order("start")
    assert ladder.divisions() == [["p2", "p1", "p4"], ["p0", "p3", "p5"]]


def test_it_ends_on_its_date_and_drops_only_those_who_abandoned_it(time, al):
    ladder = Ladder.started(al, players := club(4), round_seconds=6000)
    for _ in range(3):
        for table in ladder.unfinished():
            for player in (ladder.players[name] for name in table["players"] if name != "p1"):
                if player.view(match := {"id": table["match"]})["legal_steps"]:
                    player.idle(match)
    time.passes(seconds=6000)
    assert [name for name, move in moves(ladder, 1).items() if move != "stay"] == ["p1"]
    assert "out of the league" in news(players[1])
    assert not players[1].get(ladder.path)["you"]["joined"]
    ladder.order("start")
    assert sorted(*ladder.divisions()) == ["p0", "p2", "p3"]


def test_one_time_out_in_two_is_forgiven(time, al):
    ladder = Ladder.started(al, club(3), turn_seconds=60, round_seconds=6000)
    late = ladder.unfinished()[0]
    for table in ladder.unfinished()[1:]:
        for name in table["players"]:
            ladder.players[name].idle({"id": table["match"]})
        ladder.players[name].resign({"id": table["match"]})
    time.passes(seconds=61)
    assert al.view({"id": late["match"]})["ended_by"] == "timeout"
    assert (statuses(ladder), set(moves(ladder, 1).values())) == (["finished"], {"stay"})


@pytest.mark.parametrize("when", ["during", "between"])
@pytest.mark.parametrize("how", ["deleted", "suspended", "blocked"])
def test_those_who_can_no_longer_play_are_not_drawn(time, al, how, when):
    ladder = Ladder.started(al, players := club(3))
    remove = {
        "deleted": lambda: players[0].post("/me/delete", {"username": "p0"}),
        "suspended": lambda: suspend(players[0].user, time.now),
        "blocked": lambda: al.put("/me/relations/block/p0"),
    }[how]
    ladder.decide()
    for step in (remove, lambda: time.passes(seconds=1))[:: 1 if when == "during" else -1]:
        step()
    assert (ladder.order("start")["players"], ladder.divisions()) == (2, [["p2", "p1"]])


def test_withdrawing_or_being_disqualified_is_leaving(time, al):
    ladder = Ladder.started(al, players := club(4))
    path = f"/tournaments/{ladder.events()[0]['id']}"
    players[0].post(f"{path}/withdraw"), al.post(f"{path}/disqualify", {"player": "p3"})
    players[0].post(f"{path}/join", expect=409), al.post(f"{path}/join", expect=409)
    al.post(f"{path}/pause", expect=403)
    time.passes(seconds=1), ladder.decide(), time.passes(seconds=1)
    assert moves(ladder, 1) == {"p2": "stay", "p1": "stay", "p0": "left", "p3": "left"}


def test_one_who_withdraws_is_shown_to_have_left(time, al):
    ladder = Ladder.started(al, players := club(3))
    players[0].post(f"/tournaments/{ladder.events()[0]['id']}/withdraw")
    assert not players[0].get(ladder.path)["you"]["joined"]


def test_coming_back_to_the_club_and_its_league_in_time_keeps_the_place(time, al, bo, cy):
    club_id = club_with(al, bo, cy)
    ladder = Ladder.started(al, [bo, cy], club=club_id, members_only=True)
    bo.post(f"/clubs/{club_id}/leave"), bo.post(f"/clubs/{club_id}/join"), ladder.join(bo)
    ladder.decide(), time.passes(seconds=1)
    assert moves(ladder, 1) == {"cy": "stay", "bo": "stay"}
    assert bo.get(ladder.path)["you"]["joined"]


def test_one_who_is_disqualified_in_the_break_is_out(time, al):
    ladder = Ladder.started(al, club(6), **SMALL)
    ladder.decide(), time.passes(seconds=1)
    al.post(f"/tournaments/{ladder.events()[0]['id']}/disqualify", {"player": "p2"})
    ladder.order("start")
    assert moves(ladder, 1) == {"p1": "stay", "p0": "stay", "p2": "left"}
    assert ladder.divisions() == [["p1", "p0", "p5"], ["p4", "p3"]]


def test_a_correction_counts_until_the_next_season_is_drawn(time, al):
    ladder = Ladder.started(al, players := club(4), division_size=2)
    ladder.decide(), time.passes(seconds=1)
    event = ladder.events()[1]

    def correct(**places):
        match = event["rounds"][0]["tables"][0]["match"]
        al.post(f"/tournaments/{event['id']}/correct", {"match": match, "places": places})

    correct(p2=1, p3=2), ladder.order("start")
    assert ladder.divisions() == [["p1", "p2"], ["p0", "p3"]]
    assert "p3 stays in this division after all" in news(players[3])
    correct(p2=2, p3=1), time.passes(seconds=1)
    assert (moves(ladder, 2), statuses(ladder)) == (
        {"p3": "stay", "p2": "up"},
        ["finished", "active"],
    )


def test_a_cancelled_division_counts_as_it_stood(time, al):
    ladder = Ladder.started(al, club(2))
    al.post(f"/tournaments/{ladder.events()[0]['id']}/cancel"), time.passes(seconds=1)
    assert (statuses(ladder), moves(ladder, 1)) == (["finished"], {"p0": "stay", "p1": "stay"})


def test_a_season_waits_for_a_second_player(time, al, bo, cy):
    soon = (time.now + timedelta(minutes=5)).isoformat()
    ladder = Ladder(al, [bo], starts_at=soon, break_seconds=60)
    assert ladder.order("start", 409)["code"] == "too_few_entrants"
    assert ladder.view()["starts_at"]
    time.passes(minutes=5)
    assert (statuses(ladder), ladder.view()["starts_at"]) == ([], None)
    ladder.join(cy), time.passes(seconds=60)
    assert ladder.divisions() == [["bo", "cy"]]


@pytest.mark.parametrize("when", ["before", "while waiting"])
def test_a_lifted_suspension_leaves_no_season_waiting_with_two_players(time, al, bo, cy, when):
    soon = (time.now + timedelta(minutes=5)).isoformat()
    ladder = Ladder(al, [bo, cy] if when == "before" else [bo], starts_at=soon, break_seconds=60)
    steps = lambda: suspend(bo.user, time.now), lambda: time.passes(minutes=5)
    for step in steps[:: 1 if when == "before" else -1]:
        step()
    if when != "before":
        ladder.join(cy)
    reinstate(bo.user)
    assert not bo.get(ladder.path)["you"]["joined"]
    ladder.join(bo), time.passes(seconds=60)
    assert statuses(ladder) == ["active"]


@pytest.mark.parametrize("how", ["close", "delete"])
def test_a_closed_league_plays_its_season_out(time, al, bo, cy, how):
    ladder = Ladder.started(al, [bo, cy])
    ladder.order("close") if how == "close" else al.post("/me/delete", {"username": "al"})
    ladder.director = bo
    assert ladder.join(Player("dee"), 409)["code"] == "league_closed"
    ladder.decide(), time.passes(seconds=1), time.passes(days=3)
    assert (statuses(ladder), ladder.view()["closed"]) == (["finished"], True)


def test_a_player_is_told_what_they_need(time, al):
    ladder = Ladder.started(al, players := club(6), **SMALL)

    def prospects(player, division):
        found = player.get(f"{ladder.path}/seasons/1/divisions/{division}")["prospects"]
        return found and tuple(found.values())

    assert (prospects(players[0], 1), prospects(players[0], 2)) == ((False, None, 1.5), None)
    assert prospects(players[5], 2) == (True, 2, 0)
    for table in ladder.unfinished():
        if "p5" in table["players"]:
            ladder.players[min(table["players"])].resign({"id": table["match"]})
    time.passes(seconds=1)
    assert (prospects(players[5], 2), prospects(players[3], 2)) == ((True, 0, 0), (False, None, 0))
