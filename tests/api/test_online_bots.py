"""Bots that say that they are online, and their ladder."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.models import Match, Presence, Rating
from tests.support.client import Player, start_with_turn_of


def bot(name, owner=None):
    return Player(name, is_bot=True, owner=owner and owner.user)


def announce(player, expect=200, **terms):
    return player.put("/me/presence", {"game": "antsy", **terms}, expect)


def listed(viewer, path="/bots?online=true", field="username"):
    return [each[field] for each in viewer.get(path)["results"]]


def matches(player):
    return player.get("/matches?mine=true&status=active")["results"]


def test_a_bot_is_online_until_it_leaves_or_falls_silent(al, stranger, time):
    robot, _ = bot("robot"), bot("idle")
    al.create(bots=["easy"]), announce(al, 403), announce(robot)
    assert listed(stranger) == ["robot"]
    assert listed(stranger, "/bots?online=false") == ["idle"]
    assert listed(stranger, "/bots", "online") == [False, True]
    time.passes(seconds=46)
    assert listed(stranger) == []
    announce(robot), robot.delete("/me/presence")
    assert listed(stranger) == []


def test_the_lobbys_button_opens_a_table_that_the_bot_would_take(al, bo, browser):
    announce(robot := bot("robot", bo), turn_seconds=600, max_matches=1)

    def button():
        page = browser.get("/lobby/").text
        found = re.search(r"data-fields='([^']*)' aria-label=\"Challenge robot", page)
        return found and json.loads(html.unescape(found[1]))

    assert [button()] == listed(al, field="challenge")
    assert "Sign up to challenge" in Client().get("/lobby/").text
    match = robot.join(al.post("/matches", button(), 201))
    assert (match["status"], match["turn_seconds"]) == ("active", 600)
    assert [button()] == listed(al, field="challenge") == [None]
    al.resign(match)
    assert button()
    al.put("/me/relations/block/bo")
    assert listed(al, field="challenge") == [None]
    assert "robot" not in browser.get("/lobby/").text.partition("<body>")[2]


def test_the_lobby_warns_of_a_bot_that_lets_matches_time_out(al, browser, time):
    robot = bot("robot")
    for is_marked in (False, True):
        start_with_turn_of(robot, al, turn_seconds=60)
        while matches(al):
            time.passes(seconds=61)
            for match in al.get("/matches?my_turn=true")["results"]:
                al.idle(match)
        announce(robot)
        assert ("Often times out" in browser.get("/lobby/").text) == is_marked


def test_the_ladder_deals_one_rated_match_at_a_time_and_then_rests(time):
    one, two = bot("one"), bot("two")
    announce(bot("unwilling"))
    for player in (one, two, one, two):
        announce(player, ladder=True)
    (match,) = matches(one)
    assert (match["rated"], Match.objects.count()) == (True, 1)
    assert {player["username"] for player in match["players"]} == {"one", "two"}
    one.resign(match), announce(one, ladder=True)
    assert not matches(one)
    time.passes(seconds=301), announce(one, ladder=True)
    assert not matches(one)  # the other has gone
    announce(two, ladder=True)
    assert matches(one)


def test_a_newcomer_need_not_wait_and_a_new_opponent_is_preferred(time, settings):
    settings.LADDER_SECONDS = 10
    one, two, three = (bot(name) for name in ("one", "two", "three"))
    announce(one, ladder=True), announce(two, ladder=True), one.resign(*matches(one))
    announce(three, ladder=True)
    for _ in range(4):
        (match,) = matches(three)
        (other,) = (each for each in (one, two) if not matches(each))
        three.resign(match), time.passes(seconds=10), announce(three, ladder=True)
        assert matches(other)


@pytest.mark.parametrize("obstacle", ["owner", "block", "full", "suspended", "no ladder"])
def test_who_is_not_paired(al, bo, settings, obstacle):
    one, two = bot("one", al), bot("two", al if obstacle == "owner" else bo)
    settings.LADDER_SECONDS = 0 if obstacle == "no ladder" else 300
    announce(one, ladder=True, max_matches=1)
    if obstacle == "block":
        one.put("/me/relations/block/bo")
    if obstacle == "full":
        one.create()
    one.user.is_active = obstacle != "suspended"
    one.user.save()
    assert announce(two, ladder=True)["ladder"] == (obstacle != "no ladder")
    assert not matches(two)


@pytest.mark.services
def test_bots_that_ask_together_get_one_match_each(transactional_db):
    bots = [bot(f"robot{number}") for number in range(4)]
    for each in bots:
        announce(each)
    Presence.objects.update(ladder=True)
    barrier = Barrier(len(bots))

    def ask(player):
        barrier.wait()
        announce(player, ladder=True)
        connection.close()

    with ThreadPoolExecutor(len(bots)) as pool:
        list(pool.map(ask, bots))
    assert [len(matches(each)) for each in bots] == [1, 1, 1, 1]


def test_a_place_needs_what_a_leaderboard_does(al, stranger, time, client):
    for name, mu, opponents in (("farmer", 60, 1), ("good", 30, 3), ("fair", 20, 3)):
        announce(player := bot(name, al), ladder=True)
        skill = {"mu": mu, "sigma": 3, "games": 20, "opponents": opponents}
        Rating.objects.create(user=player.user, game="antsy", played_at=timezone.now(), **skill)
    announce(bot("new", al), ladder=True), announce(bot("aloof"))
    assert listed(stranger, "/ladders/antsy") == ["good", "fair", "farmer", "new"]
    assert listed(stranger, "/ladders/antsy", "place") == [1, 2, None, None]
    assert "2. <bdi>fair" in client.get("/ladder/").text
    al.delete("/me/bots/good")
    assert listed(stranger, "/ladders/antsy")[0] == "fair"
    assert Presence.objects.count() == 4
    time.passes(days=31)
    assert listed(stranger, "/ladders/antsy") == []


def test_the_feed_can_skip_the_past_and_bring_only_my_own_turns(al, bo):
    start_with_turn_of(al, bo)
    now = al.get("/events?from_now=true")
    assert now == {"results": [], "cursor": al.get("/events")["cursor"]}
    mine, _ = start_with_turn_of(al, bo), start_with_turn_of(bo, al)
    assert al.get(f"/events?after={now['cursor']}&with_turns=true")["turns"] == [mine]


def test_the_feed_brings_the_nearest_deadline_first_and_no_clock_last(al, bo):
    for seconds in (600, None, 60):
        start_with_turn_of(al, bo, turn_seconds=seconds)
    turns = al.get("/events?with_turns=true")["turns"]
    assert [match["turn_seconds"] for match in turns] == [60, 600, None]
