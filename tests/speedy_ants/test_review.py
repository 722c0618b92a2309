"""Speed and accuracy in one race, and over many."""

import pytest
from django.utils import timezone

from games.actions.players.account_deletion import close_account
from games.actions.players.moderation import annul
from games.speedy_ants import queries
from games.speedy_ants.actions import start_practice
from games.speedy_ants.review import answers_of, by_size, tally
from games.speedy_ants.rules.verdict import Grab, Verdict
from tests.antsy.support.reviews import path_of
from tests.support.table import LiveTable


def verdict(ant, targets, winner, *grabs, returned=False):
    made = tuple(Grab(seat, card, ms, 0, ms) for seat, card, ms in grabs)
    return Verdict(1, ant, targets, made, winner, None, returned)


def raced(winner, loser, reaction=900, **fields):
    """One round, with a wrong grab and a right one, and then a resignation."""
    table = LiveTable.racing(winner, loser, **fields)
    table.grab(loser, 500, miss_by=1)
    table.grab(winner, reaction)
    table.wait(1)
    loser.resign(table.match)
    return table


def test_figures_are_by_what_that_player_had_to_add():
    verdicts = [
        verdict(5, (5, 5), 0, (0, 5, 1000)),
        verdict(12, (13, 12), 1, (0, 12, 400), (1, 12, 900)),
        verdict(19, (20, 20), 1, (1, 20, 1900), (0, 20, 2000)),
        verdict(26, (27, 28), None),
        verdict(33, (34, 35), None, (0, 1, 300), returned=True),
    ]
    answers = answers_of(0, verdicts)
    assert tally(answers)._asdict() == {
        **{"grabs": 3, "no_grab": 1, "right": 2, "won": 1, "forgot_to_add": 1},
        **{"accuracy": 0.667, "median_ms": 1500, "fastest_ms": 1000},
    }
    sizes = [(each.accuracy, each.median_ms) for each in by_size(answers).values()]
    assert sizes == [(1, 1000), (0.5, 2000), *[(None, None)] * 3]
    assert [answer.added for answer in answers_of(1, verdicts)] == [0, 0, 1, 2]


def test_a_races_review_needs_no_asking(al, bo, stranger):
    table = raced(al, bo)
    review = stranger.get(path_of(table.match))
    assert al.post(path_of(table.match)) == review
    mine, theirs = (review["players"][table.seat(player)] for player in (al, bo))
    assert [(r["reaction_ms"], r["right"], r["won"]) for r in mine["rounds"]] == [(900, True, True)]
    assert (mine["by_size"][0]["median_ms"], theirs["overall"]["accuracy"]) == (900, 0)


def test_rounds_with_no_grab_stand_beside_the_accuracy(al, bo, browser):
    table = LiveTable.racing(al, bo)
    table.grab(bo, 900)
    table.wait(1)
    bo.resign(table.match)
    assert al.get(path_of(table.match))["players"][table.seat(al)]["overall"]["no_grab"] == 1
    assert "No grab in 1 round of 1." in browser.get(f"{path_of(table.match)}/").text


def test_a_race_under_way_has_none(al, bo):
    table = LiveTable.racing(al, bo)
    table.grab(al, miss_by=1)
    bo.get(path_of(table.match), 409)


def test_the_page_shows_the_viewer_or_whoever_is_chosen(al, bo, browser):
    table = raced(bo, al)
    close_account(bo.user, timezone.now())
    path = f"{path_of(table.match)}/"
    for query in ("", "?seat=9", "?seat=%00"):
        assert ("Wrong: " in browser.get(path + query).text) == (query == "")
    page = browser.get(f"{path}?seat={table.seat(bo)}").text
    assert "Round 1: 0.90 s" in page
    assert "Former player" in page


def test_a_race_with_no_rounds_still_has_pages(al, bo, browser):
    table = LiveTable.racing(al, bo)
    bo.resign(table.match)
    assert "nothing to time" in browser.get(f"{path_of(table.match)}/").text
    assert f"{path_of(table.match)}/" in browser.get("/speedy-ants/trend/").text


def test_the_trend_is_of_my_latest_finished_matches_of_one_kind(
    time, al, bo, cy, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(queries, "TREND_MATCHES", 2)
    for reaction in (3000, 2000, 1000, 700):
        time.passes(minutes=1)
        table = raced(al, bo, reaction)
    annul(table.id, time.now)
    raced(al, bo, 600, options={"typing": True}), raced(cy, bo), LiveTable.racing(al, bo)

    trend = al.get("/me/race-trend")
    assert [match["median_ms"] for match in trend["matches"]] == [2000, 1000]
    assert trend["overall"]["median_ms"] == trend["by_size"][0]["median_ms"] == 1500
    assert al.get("/me/race-trend?typing=true")["overall"]["median_ms"] == 600
    assert al.get("/me/race-trend?practice=true")["matches"] == []
    assert "practice" in al.get("/me/race-trend?practice=perhaps", 400)["fields"]
    with django_assert_num_queries(2):
        queries.latest_races(al.user, practice=False, typing=False)


@pytest.mark.once
def test_practice_has_a_review_and_a_trend_of_its_own(al, browser):
    table = LiveTable({"id": start_practice(al.user, timezone.now(), typing=False).match.id}, al)
    table.begin()
    table.win(al, reaction=1200)
    page = browser.get(f"{path_of(table.match)}/").text
    assert page.count("<title>Round") == 20
    assert "/speedy-ants/trend/?practice" in page
    assert "<title>1.20 s</title>" in browser.get("/speedy-ants/trend/?practice").text
    assert "Nothing to show yet" in browser.get("/speedy-ants/trend/").text


def test_my_profile_and_dashboard_lead_to_the_trend(al, bo, browser):
    raced(al, bo, rated=True)
    linked = {
        path: "/speedy-ants/trend/" in browser.get(path).text
        for path in ("/players/al/", "/matches/", "/players/bo/")
    }
    assert linked == {"/players/al/": True, "/matches/": True, "/players/bo/": False}
    assert "The rating went from 1500 to" in browser.get("/players/al/").text
