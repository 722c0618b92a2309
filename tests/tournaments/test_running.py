"""Events from start to finish, with the sweep as the only mover."""

from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest

from games.actions.players.moderation import suspend
from games.models import Rating
from tests.antsy.support.advice import play_on
from tests.support.client import Player
from tests.support.event import Event, club
from tests.support.table import LiveTable

DAY = 24 * 3600


def meetings(end):
    tables = (table["players"] for round_ in end["rounds"] for table in round_["tables"])
    return Counter(pair for players in tables for pair in combinations(sorted(players), 2))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "fields",
    [
        {"format": "swiss", "rounds": 3},
        {"format": "swiss", "rounds": 3, "table_size": 4},
        {"format": "round_robin"},
        {"format": "knockout"},
        {"format": "knockout", "table_size": 3},
    ],
    ids=str,
)
def test_every_format_ends_whoever_leaves(time, al, client, fields, seed):
    rng = Random(f"{fields}{seed}")
    players = club(rng.randint(2, 7))
    event, gone = Event.started(al, players, **fields), {}
    while (now := event.view())["status"] == "active":
        leaver = rng.choice([p for p in players if p.name not in gone] + [None] * 4)
        if leaver:
            gone[leaver.name] = len(now["rounds"])
            rng.choice(
                [
                    lambda p: p.post(f"{event.path}/withdraw"),
                    lambda p: p.post("/me/delete", {"username": p.name}),
                    lambda p: event.order("disqualify", player=p.name),
                ]
            )(leaver)
        event.order("end-round", expect=None, round=len(now["rounds"]))
        time.passes(seconds=1)
    assert (now["status"], len(now["standings"])) == ("finished", len(players))
    ids = {row["username"]: row["id"] for row in now["standings"]}
    for player in (player for player in players if player.name in gone):
        later = now["rounds"][gone[player.name] :]
        assert player.user.pk not in [
            ids[n] for r in later for t in r["tables"] for n in t["players"]
        ]
    for tab in ("standings", "pairings", "crosstable", "bracket", "log"):
        assert client.get(f"{event.path}/?tab={tab}").status_code == 200


def test_an_odd_swiss_spreads_byes_and_repeats_no_pairing(time, al):
    end = Event.started(al, club(5), rounds=5, rated=True).play_out(time)
    assert sorted(name for r in end["rounds"] for name in r["byes"]) == [f"p{n}" for n in range(5)]
    assert set(meetings(end).values()) == {1}
    assert [(row["username"], row["points"]) for row in end["standings"]][:2] == [
        ("p0", 5),
        ("p1", 4),
    ]
    assert set(Rating.objects.values_list("games", flat=True)) == {4}


def test_a_double_round_robin_can_start_all_at_once(time, al):
    players = club(3)
    event = Event.started(al, players, format="round_robin", double=True, all_at_once=True)
    tables = [table for round_ in event.view()["rounds"] for table in round_["tables"]]
    assert len({tuple(table["players"]) for table in tables}) == 6
    assert Counter(players[0].inbox()) == {"your_turn": 2, "tournament": 1}
    for table in tables:
        assert [p["username"] for p in al.view({"id": table["match"]})["players"]] == table[
            "players"
        ]
        event.decide(table)
    time.passes(seconds=1)
    assert (event.view()["status"], event.points()) == ("finished", {"p0": 6, "p1": 4, "p2": 2})


def test_a_knockout_is_seeded_by_rating(time, al):
    players = club(6)
    for mu, player in enumerate(players):
        Rating.objects.create(
            user=player.user, game="antsy", mu=mu, sigma=3, games=9, played_at=time.now
        )
    event = Event.started(al, players, format="knockout")
    assert sorted(event.view()["rounds"][0]["byes"]) == ["p4", "p5"]
    end = event.play_out(time)
    assert [row["place"] for row in end["standings"]] == [1, 2, 3, 3, 5, 5]
    assert [len(slots) for slots in end["bracket"]] == [4, 2, 1]
    assert end["bracket"][-1][0]["winner"] == end["standings"][0]["username"] == "p0"


def test_it_starts_on_time_or_is_cancelled_with_too_few(time, al, bo, cy):
    events = [Event(al, field, starts_at="2030-06-03T13:00:00Z") for field in ([bo, cy], [bo])]
    time.passes(minutes=59)
    assert [event.view()["status"] for event in events] == ["open", "open"]
    time.passes(minutes=1)
    assert [event.view()["status"] for event in events] == ["active", "cancelled"]
    assert "Cup: Round 1 has begun." in [notice["text"] for notice in cy.get("/notices")["results"]]
    cy.post("/notices/read", {"match": events[0].tables()[0]["match"]})
    assert cy.get("/me/counts")["unread"] == 0


def test_at_the_time_limit_matches_are_placed_as_they_stand(time, al):
    event = Event.started(al, club(4), rounds=2, round_seconds=DAY, rated=True)
    busy, stalled = event.tables()
    seated = [event.players[name] for name in busy["players"]]
    play_on(al.view({"id": busy["match"]}), seated, 12)
    time.outage(hours=5), event.order("pause"), time.passes(hours=3), event.order("resume")
    time.passes(days=1, seconds=-1)
    assert len(event.view()["rounds"]) == 1
    time.passes(seconds=1)
    ends = [al.view({"id": table["match"]}) for table in (busy, stalled)]
    assert [(end["ended_by"], end["rated"]) for end in ends] == [
        ("time_limit", True),
        ("time_limit", False),
    ]
    scores = [
        (-len(c["chambers"]), c["open_ends"] + c["covered"]) for c in ends[0]["state"]["colonies"]
    ]
    assert event.tables(1)[0]["places"][scores.index(min(scores))] == 1
    assert event.tables(1)[1]["places"] == [None, 1]
    assert len(event.view()["rounds"]) == 2


def test_a_no_show_forfeits_unrated_and_is_withdrawn_after_two(time, al):
    absent, *present = players = club(3)
    event = Event.started(al, players, table_size=3, rounds=3, turn_seconds=60, rated=True)
    for _ in range(2):
        table = event.tables()[0]
        match = {"id": table["match"]}
        for name in table["players"]:
            time.passes(seconds=60) if name == absent.name else event.players[name].idle(match)
        present[1].resign(match)
        time.passes(seconds=1)
    assert event.points() == {"p0": 0, "p1": 2, "p2": 1}
    assert sorted(event.tables()[0]["players"]) == ["p1", "p2"]
    assert [al.get(f"/players/{p.name}")["ratings"]["antsy"]["games"] for p in players] == [0, 1, 1]
    assert "missed two rounds running" in absent.get("/notices")["results"][0]["text"]


def test_a_live_event_forfeits_the_unready_and_seats_the_rest_again(time, al):
    players = club(3)
    event = Event.started(al, players, game="speedy_ants", table_size=3, rounds=2)
    match = {"id": event.tables()[0]["match"]}
    assert players[0].get("/me/counts")["table"] == match["id"]
    table = LiveTable(match, *players[:2])
    table.begin(), table.wait(100)
    assert table.race.phase == "ready"
    table.wait(17), table.wait(3.5)
    table.win(players[1])
    time.now = table.now
    assert event.points() == {"p0": 0.5, "p1": 1, "p2": 0}
    assert players[0].get("/me/counts")["table"] is None
    time.passes(seconds=10)
    assert players[0].get("/me/counts")["table"] == event.tables(2)[0]["match"]
    time.passes(seconds=121)
    assert (event.view()["status"], event.tables(2)[0]["places"]) == ("finished", [None] * 3)


def test_an_outage_puts_off_a_live_start(time, al, bo, cy):
    event = Event(al, [bo, cy], game="speedy_ants", starts_at="2030-06-03T12:30:00Z")
    time.outage(hours=1)
    assert time.until(event.view()["starts_at"]) == timedelta(minutes=10)


def test_a_table_that_mixes_people_and_bot_accounts_is_unrated(al, bo):
    event = Event.started(al, [bo, Player("robot", is_bot=True)], rated=True, allow_bots=True)
    assert not al.view({"id": event.tables()[0]["match"]})["rated"]


def test_a_live_round_that_nobody_comes_to_pauses_the_event(time, al):
    event = Event.started(al, club(4), game="speedy_ants")
    for _ in range(2):
        time.passes(seconds=121), time.passes(hours=1)
        assert event.view()["paused"]
        event.order("resume"), time.passes(seconds=1)
    assert (len(event.view()["rounds"]), event.view()["entered"]) == (3, 4)


@pytest.mark.parametrize("how", ["deleted", "suspended"])
def test_an_event_that_nobody_could_resume_is_not_paused(time, al, bo, cy, how):
    event = Event.started(al, [bo, cy], game="speedy_ants", format="round_robin", double=True)
    al.post("/me/delete", {"username": "al"}) if how == "deleted" else suspend(al.user, time.now)
    for _ in range(2):
        time.passes(seconds=121), time.passes(seconds=11)
    assert bo.get(event.path)["status"] == "finished"


def test_stalling_in_setup_does_not_make_the_next_player_a_no_show(time, al):
    event = Event.started(al, club(2), rounds=1, round_seconds=DAY)
    (table,) = event.tables()
    time.passes(days=1, seconds=-10)
    event.players[table["players"][0]].idle({"id": table["match"]})
    time.passes(seconds=10)
    assert event.tables()[0]["places"] == [1, 1]
