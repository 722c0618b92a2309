"""Tournaments on a real server, moved on by its own Celery worker."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import httpx

from tests.antsy.support.advice import play_on
from tests.support.event import Event
from tests.support.site import next_frame, wait_for
from tests.support.together import at_once, statuses

ADVANCE_TOGETHER = """
from concurrent.futures import ThreadPoolExecutor
from django.utils import timezone
from games.actions.tournaments.progress import advance
from games.models import Tournament
Tournament.objects.filter(pk="{id}").update(paused_at=None)
with ThreadPoolExecutor(6) as pool:
    list(pool.map(advance, ["{id}"] * 6, [timezone.now()] * 6))
"""


def test_nine_players_at_tables_of_three_reach_a_podium_through_real_matches(site):
    director, *players = site.players(10)
    event = Event.started(director, players, table_size=3, rounds=3, rated=True)

    def play(table):
        seated = [event.players[name] for name in table["players"]]
        return play_on(director.view({"id": table["match"]}), seated)

    for number in (1, 2, 3):
        wait_for(lambda n=number: len(event.view()["rounds"]) == n)
        with ThreadPoolExecutor(3) as pool:
            ends = list(pool.map(play, event.tables(number)))
        assert {end["ended_by"] for end in ends} <= {"colony", "round_limit"}
    wait_for(lambda: event.view()["status"] == "finished")

    end, earned = event.view(), Counter()
    tables = [table for round_ in end["rounds"] for table in round_["tables"]]
    for table in tables:
        places = [p["place"] for p in director.view({"id": table["match"]})["players"]]
        for name, place in zip(table["players"], places, strict=True):
            earned[name] += (
                sum(other > place for other in places) + (places.count(place) - 1) / 2
            ) / 2
    assert event.points() == dict(earned)
    assert len({pair for t in tables for pair in combinations(sorted(t["players"]), 2)}) == 27
    assert set(Counter(table["players"][0] for table in tables).values()) <= {1, 2}
    winner = end["standings"][0]["username"]
    assert director.get(f"/players/{winner}")["ratings"]["antsy"]["games"] == 3
    page = httpx.get(f"{site.url}{event.path}/", trust_env=False).text
    assert winner in page.partition('class="place-1"')[2].partition("</li>")[0]


def test_racing_workers_and_requests_make_one_set_of_matches(site):
    director, *players = site.players(7)
    event = Event(director, max_entrants=4, rounds=2)
    event.players = {player.name: player for player in players}
    assert statuses(at_once([(p, f"{event.path}/join") for p in players])) == [200] * 4 + [409] * 2
    with site.connect(f"/ws{event.path}") as socket:
        version = next_frame(socket)["version"]
        assert statuses(at_once([(director, f"{event.path}/start")] * 5)) == [200] * 5
        assert next_frame(socket) == {"type": "tournament", "version": version + 1}
    event.order("pause")
    for table in event.tables():
        event.decide(table)
    site.shell(ADVANCE_TOGETHER.format(id=event.id))
    wait_for(lambda: len(event.view()["rounds"]) == 2)
    counts = [len(player.get("/matches?mine=true")["results"]) for player in players]
    assert sorted(counts) == [0, 0, 2, 2, 2, 2]


def test_racing_requests_start_each_match_of_a_large_round_once(site):
    director, *players = site.players(9)
    event = Event(director, players, format="round_robin", double=True, all_at_once=True)
    assert statuses(at_once([(director, f"{event.path}/start")] * 4)) == [200] * 4
    rounds = wait_for(lambda: event.view()["rounds"])
    assert len({tuple(table["players"]) for each in rounds for table in each["tables"]}) == 56
    assert len(players[0].get("/matches?mine=true")["results"]) == 14
    assert event.log() == ["round"]
