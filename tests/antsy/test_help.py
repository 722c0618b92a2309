import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.antsy.actions import previews
from games.antsy.lessons.course import LESSONS
from games.models import Match
from tests.support.client import against_bots, start_with_turn_of
from tests.support.event import Event

DIG = {"do": "move_bug", "to": "dig"}


def hint(player, match, expect=200):
    return player.get(f"/matches/{match['id']}/hint", expect)


@pytest.mark.parametrize("bots", [1, 3])
def test_a_hint_is_a_turn_that_can_be_played(al, bots):
    match = against_bots(al, bots)
    given = hint(al, match)
    assert given["reasons"]
    assert given["state"] == al.preview(match, given["steps"])["state"]
    assert al.view(match) == match
    al.play(match, given["steps"])
    assert hint(al, match, 409)["code"] == "not_your_turn"
    al.resign(match)
    assert hint(al, match, 409)["code"] == "match_not_active"


def test_a_hint_is_stable_and_blind_to_hidden_tiles(al, monkeypatch):
    match, asked, advise = against_bots(al), [], previews.think

    def watched(function, view, rng):
        asked.append((view, rng.getstate()))
        return advise(function, view, rng)

    monkeypatch.setattr(previews, "think", watched)
    before = hint(al, match)
    stored = Match.objects.get(pk=match["id"])
    deck, hands = stored.position["deck"], stored.position["hands"]
    hands[1], stored.position["deck"] = sorted(deck[:3]), [*reversed(deck[3:]), *hands[1]]
    stored.seed = "0" * 64
    stored.save()
    assert hint(al, match) == before
    assert asked[0] == asked[1]


def test_there_are_no_hints_with_a_person_at_the_table(al, bo):
    mixed = bo.join(al.create(seats=3, bots=["easy"]))
    for match in (start_with_turn_of(al, bo), mixed):
        assert "site's bots" in hint(al, match, 403)["detail"]


def test_there_are_no_hints_against_a_players_own_bot(al, bo):
    bo.user.is_bot = True
    bo.user.save()
    hint(al, start_with_turn_of(al, bo), 403)


@pytest.mark.parametrize("stake", ["rated", "tournament"])
def test_there_are_no_hints_where_something_is_at_stake(al, bo, cy, stake):
    match = against_bots(al)
    value = stake == "rated" or Event(bo, [bo, cy]).id
    Match.objects.filter(pk=match["id"]).update(**{stake: value})
    hint(al, match, 403)


def test_hints_are_limited(al, time, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(previews, "HINTS", previews.HINTS._replace(most=1, seconds=10**9))
    match = against_bots(al)
    hint(al, match)
    assert hint(al, match, 429)["code"] == "rate_limited"


def test_a_hint_that_cannot_be_worked_out_says_so(al, monkeypatch):
    def fail(*args):
        raise previews.ThinkingFailed

    monkeypatch.setattr(previews, "think", fail)
    assert "No hint" in hint(al, against_bots(al), 503)["detail"]


def test_a_match_explains_an_attempt(al, bo):
    match = start_with_turn_of(al, bo)

    def explain(expect=200, turn=match["turn"], **attempt):
        body = {"turn": turn, "steps": [], "attempt": {"x": 0, "y": 0, **attempt}}
        return al.post(f"/matches/{match['id']}/turns/explain", body, expect)

    assert explain(using="raid")["obstacle"]["rule"] == "not_a_raider"
    assert explain(using="curve", x=10**30)["obstacle"]["rule"] == "move_bug_first"
    assert explain(409, turn=0, using="raid")["code"] == "stale_turn"
    assert "attempt.using" in explain(400, using="spade")["fields"]


def test_a_stranger_takes_a_lesson_and_nothing_is_stored(stranger):
    with CaptureQueriesContext(connection) as queries:
        page = Client().get("/learn/")
        step = stranger.post("/lessons/lay/preview", {"steps": [DIG]})["next_step"]
        end = stranger.post("/lessons/lay/preview", {"steps": [DIG, step]})
    assert (end["progress"], end["next_step"], len(end["state"]["board"])) == ("solved", None, 1)
    assert [lesson["name"] for lesson in page.context["page"]["lessons"]] == list(LESSONS)
    # Every page reads the site's identity and banners.
    others = [q["sql"] for q in queries if not re.match('SELECT .* FROM "venue_', q["sql"])]
    assert (others, set(page.cookies)) == ([], {"csrftoken"})


def test_a_lesson_refuses_and_explains_as_a_match_does(stranger):
    refused = stranger.post("/lessons/discard/preview", {"steps": [DIG]}, 422)
    assert (refused["rule"], refused["step"]) == ("segment_occupied", 0)
    assert "cure-poison" in stranger.post("/lessons/flying/preview", {"steps": []}, 404)["detail"]
    stranger.post("/lessons/lay/preview", {"steps": [DIG] * 33}, 400)
    for y, rule in [(-2, None), (-3, "cell_not_claimed")]:
        body = {"steps": [DIG], "attempt": {"using": "straight", "x": 0, "y": y}}
        assert (stranger.post("/lessons/lay/explain", body)["obstacle"] or {}).get("rule") == rule


@pytest.mark.parametrize(
    ("path", "tutorials"),
    [
        ("/", ["", "speedy-ants/"]),
        ("/lobby/", ["", "speedy-ants/"]),
        ("/rules/", [""]),
        ("/rules/speedy-ants/", ["speedy-ants/"]),
    ],
)
def test_the_tutorials_are_linked_for_visitors_and_players(al, path, tutorials):
    browser = Client()
    for _ in range(2):
        assert all(f'href="/learn/{end}"' in browser.get(path).text for end in tutorials)
        browser.force_login(al.user)
