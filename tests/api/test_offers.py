"""Quick pairing in a thin crowd: who is waiting, and switching to their table."""

from unittest.mock import patch

from django.test import Client

from games.models import Match
from games.queries.completion import Completion
from tests.support.client import Player

HOUR, DAY = 3600, 86400


def wait(player, turn_seconds=DAY, **terms):
    return player.post("/quick-play", {"game": "antsy", "turn_seconds": turn_seconds, **terms})


def offers(player, query=""):
    return player.get(f"/quick-play?game=antsy&turn_seconds={DAY}&{query}")["results"]


def offered(player, query=""):
    return [offer["player"]["username"] for offer in offers(player, query)]


def switch(player, own, other, expect=200):
    return player.post(f"/matches/{own['id']}/switch", {"to": other["id"]}, expect)


def test_the_nearest_pace_comes_first_and_each_player_once(al, bo, cy):
    dee = Player("dee")
    wait(al), wait(bo, 120), wait(cy, 7 * DAY)
    brisk = wait(cy, 12 * HOUR, bank_seconds=2 * DAY, rated=True)
    dee.create(turn_seconds=3 * DAY)
    found = offers(al)
    assert [(each["player"]["username"], each["near"]) for each in found] == [
        ("cy", True),
        ("dee", True),
        ("bo", False),
    ]
    terms = [found[0][name] for name in ("match", "turn_seconds", "bank_seconds", "rated")]
    assert terms == [brisk["id"], 12 * HOUR, 2 * DAY, True]
    assert found[0]["completion"] == {"finished": 0, "timed_out": 0}
    assert "game" in al.get("/quick-play?game=speedy_ants", 400)["fields"]


def test_only_tables_that_would_start_with_no_surprise_are_offered(al, bo, cy):
    bo.create(private=True), bo.create(seats=3), bo.create(invite=["cy"])
    bo.create(min_rating=3000), bo.create(turn_seconds=None), bo.create(game="speedy_ants")
    bo.create(options={"first_player": "rulebook"}), bo.create(options={"ruleset": "antsy-1"})
    wait(Player("robot", is_bot=True, owner=cy.user)), wait(al, HOUR)
    assert offered(al) == []
    wait(cy, rated=True)
    assert (offered(al), offered(Player("ann", is_guest=True))) == (["cy"], ["al"])


def test_a_block_hides_both_ways_and_refuses_a_switch(al, bo):
    mine, theirs = wait(al), wait(bo, HOUR)
    bo.put("/me/relations/block/al")
    assert offered(al) == offered(bo) == []
    switch(al, mine, theirs, 403), switch(bo, theirs, mine, 403)
    assert [al.view(table)["status"] for table in (mine, theirs)] == ["open", "open"]
    page = Client()
    page.force_login(al.user)
    assert all(theirs["id"] not in page.get(path).text for path in ("/", "/lobby/"))


def test_those_who_time_out_are_left_out_on_request(al, bo, cy):
    wait(bo, HOUR), wait(cy, 2 * HOUR)
    records = {bo.user.pk: Completion(1, 5), cy.user.pk: Completion(5, 1)}
    with patch("games.queries.offers.completions", return_value=records):
        assert (offered(al), offered(al, "needs_good_record=true")) == (["cy", "bo"], ["cy"])


def test_switching_starts_their_table_and_closes_mine_once(al, bo):
    mine, theirs = wait(al), wait(bo, 12 * HOUR)
    for _ in range(2):
        match = switch(al, mine, theirs)
        assert (match["id"], match["status"]) == (theirs["id"], "active")
    assert switch(bo, theirs, mine)["id"] == theirs["id"]  # chosen at the same moment
    assert al.view(mine)["ended_by"] == "cancelled"
    assert Match.objects.filter(status="active").count() == 1


def test_a_switch_that_fails_keeps_the_wait(al, bo, cy):
    mine, theirs, larger, ordinary = wait(al), wait(bo, HOUR), bo.create(seats=3), al.create()
    switch(cy, mine, theirs, 403), switch(al, ordinary, theirs, 403)
    switch(al, mine, larger, 400), switch(al, mine, {"id": "nowhere"}, 404)
    cy.join(theirs)
    assert switch(al, mine, theirs, 409)["code"] == "match_full"
    assert [player["username"] for player in al.view(mine)["players"]] == ["al"]


def test_the_pages_show_who_waits_and_take_over_my_own_wait(browser, al, bo):
    theirs = wait(bo, 12 * HOUR, bank_seconds=2 * DAY)
    for path in ("/", "/lobby/"):
        page = browser.get(path).text
        assert page.count(theirs["id"]) == page.count(f"/matches/{theirs['id']}/join") == 1
        assert "Unrated · 12 hours a turn + 2 days in reserve" in page
    mine = wait(al)
    assert f"POST /matches/{mine['id']}/switch" in browser.get("/").text


def test_the_home_page_shows_who_waits_for_a_race(browser, al, bo, cy):
    race, hosted = bo.post("/quick-play", {"game": "speedy_ants"}), cy.create(game="speedy_ants")
    page = browser.get("/").text
    assert (race["id"] in page, hosted["id"] in page) == (True, False)
    bo.put("/me/relations/block/al")
    assert race["id"] not in browser.get("/").text
