"""Rounds at real tables."""

from datetime import timedelta

import pytest

from games.actions.tournaments import progress
from games.models import Match, Rating
from tests.support.hall import FOUR, Hall, in_order

SEVEN = [*FOUR, "Eve", "Fay", "Gus"]


@pytest.mark.parametrize("game", ["antsy", "speedy_ants"])
@pytest.mark.parametrize(
    ("terms", "rounds"),
    [
        ({"rounds": 3}, 3),
        ({"rounds": 2, "table_size": 4}, 2),
        ({"format": "round_robin"}, 9),
        ({"format": "knockout"}, 4),
        ({"format": "knockout", "table_size": 3}, 2),
    ],
)
def test_every_format_reaches_its_end_with_no_match_and_no_rating(al, bo, cy, game, terms, rounds):
    hall = Hall(al, SEVEN, game=game, **terms)
    hall.join(bo)
    hall.join(cy)
    hall.order("start")
    end = hall.play_out(None)
    assert (end["status"], len(end["rounds"])) == ("finished", rounds)
    assert hall.points()["Ada"] == end["standings"][0]["points"] == rounds
    assert {table["match"] for each in end["rounds"] for table in each["tables"]} == {None}
    assert (Match.objects.count(), Rating.objects.count()) == (0, 0)
    assert "tournament" in bo.inbox()


@pytest.mark.parametrize("terms", [{"rated": True}, {"all_at_once": True}])
def test_what_makes_no_sense_in_person_is_refused(al, terms):
    body = {"name": "Cup", "game": "antsy", "format": "round_robin", "in_person": True, **terms}
    assert list(al.post("/tournaments", body, 400)["fields"]) == list(terms)


def test_ties_and_no_shows_score_as_online(al):
    hall = Hall.started(al, FOUR, table_size=4, rounds=1)
    hall.enter(1, 1, {"ada": 1, " BEN": 2, "Cem": 2, "Dot": 3})
    assert hall.points() == {"Ada": 1, "Ben": 0.5, "Cem": 0.5, "Dot": 0}
    assert sorted(hall.tables()[0]["places"]) == [1, 2, 2, 4]
    hall.enter(1, 1, {"Ada": None, "Ben": 2, "Cem": 3, "Dot": 1})
    assert hall.names() == ["Dot", "Ben", "Cem", "Ada"]


def test_the_next_round_waits_for_the_last_table_and_a_repeat_changes_nothing(al):
    hall = Hall.started(al, FOUR, rounds=2)
    first, second = map(in_order, hall.tables())
    assert len(hall.enter(1, 1, first)["rounds"]) == 1
    paired = hall.enter(1, 2, second)
    assert len(paired["rounds"]) == 2
    assert hall.enter(1, 2, second, replaces=None) == paired
    assert hall.log() == ["round", "result", "result", "round"]


def test_a_correction_changes_the_standings_and_no_round_that_is_paired(al):
    hall = Hall.started(al, FOUR, rounds=2)
    hall.play_round()
    table, paired = hall.tables(1)[0], hall.tables(2)
    hall.enter(1, 1, places := in_order(table, backwards=True))
    assert [hall.points()[name] for name in places] == [1, 0]
    assert (hall.tables(1)[0]["corrected"], hall.tables(2)) == (True, paired)
    assert (hall.log()[-1], len(hall.view()["rounds"])) == ("corrected", 2)


def test_a_result_replaces_only_the_one_that_was_seen(al):
    hall = Hall.started(al, ["Ada", "Ben"], rounds=2)
    won, lost, tied = {"Ada": 1, "Ben": 2}, {"Ada": 2, "Ben": 1}, {"Ada": 1, "Ben": 1}
    hall.enter(1, 1, won, replaces=None)
    for seen in (None, tied):
        problem = hall.enter(1, 1, lost, 409, replaces=seen)
        assert (problem["code"], "Ada 1" in problem["detail"]) == ("result_changed", True)
    assert hall.points() == {"Ada": 1, "Ben": 0}
    hall.enter(1, 1, lost, replaces=won)
    assert hall.points() == {"Ada": 0, "Ben": 1}


@pytest.mark.parametrize(
    ("round_", "table", "places", "status"),
    [
        (2, 1, {"Ada": 1, "Ben": 2}, 404),
        (1, 2, {"Ada": 1, "Ben": 2}, 404),
        (1, 0, {"Ada": 1, "Ben": 2}, 400),
        (1, 1, {"Ada": 1}, 400),
        (1, 1, {"Ada": 1, "Eve": 2}, 400),
        (1, 1, {"Ada": 1, "ada": 2, "Ben": 2}, 400),
        (1, 1, {"Ada": 0, "Ben": 1}, 400),
        (1, 1, {"Ada": "1", "Ben": 2}, 400),
    ],
)
def test_a_wrong_result_stores_nothing(al, round_, table, places, status):
    hall = Hall.started(al, ["Ada", "Ben"])
    hall.enter(round_, table, places, status)
    assert hall.tables()[0]["places"] is None


def test_a_cancelled_event_takes_no_result(al):
    hall = Hall.started(al, ["Ada", "Ben"])
    hall.order("cancel")
    hall.enter(1, 1, {"Ada": 1, "Ben": 2}, 409)


def test_pairing_again_sends_on_the_true_winner(al):
    hall = Hall.started(al, FOUR, format="knockout")
    hall.play_round()
    hall.enter(1, 1, {"Ada": 2, "Dot": 1})
    hall.order("pair-again", 409, round=1)
    hall.order("pair-again", round=2)
    assert sorted(hall.tables(2)[0]["players"]) == ["Ben", "Dot"]
    hall.enter(2, 1, {"Ada": 1, "Ben": 2}, 400)  # from a page that still has the old table


def test_pairing_again_seats_a_latecomer_for_no_credit_until_a_result_is_in(al):
    hall = Hall.started(al, FOUR[:3], rounds=2)
    hall.add("Dot")
    hall.order("pair-again", round=1)
    assert (len(hall.tables()), hall.points()) == (2, dict.fromkeys(FOUR, 0))
    hall.enter(1, 1, in_order(hall.tables()[0]))
    assert "has a result" in hall.order("pair-again", 409, round=1)["detail"]


def test_a_pause_holds_the_next_round(time, al):
    hall = Hall.started(al, FOUR, rounds=2)
    hall.order("pause")
    hall.play_round()
    time.passes(seconds=1)
    assert len(hall.view()["rounds"]) == 1
    hall.order("resume")
    time.passes(seconds=1)
    assert len(hall.view()["rounds"]) == 2


def test_two_no_shows_running_withdraw_a_name(al):
    hall = Hall.started(al, FOUR, table_size=4, rounds=3)
    for number in (1, 2):
        hall.enter(number, 1, {"Ada": 1, "Ben": 2, "Cem": 3, "Dot": None})
    assert sorted(hall.tables(3)[0]["players"]) == FOUR[:3]
    assert "stayed_away" in hall.log()


@pytest.mark.parametrize("rounds", [3, 4])
def test_pairing_again_seats_one_who_comes_after_two_no_shows(al, rounds):
    hall = Hall.started(al, FOUR, table_size=4, rounds=rounds)
    for number in (1, 2):
        hall.enter(number, 1, {"Ada": 1, "Ben": 2, "Cem": 3, "Dot": None})
    hall.add("Dot"), hall.order("pair-again", round=3)
    assert sorted(hall.tables(3)[0]["players"]) == FOUR


def test_the_last_round_takes_a_latecomer_only_until_it_has_a_result(al, bo):
    hall = Hall.started(al, FOUR, rounds=1)
    hall.join(bo, 409), hall.add("Eve"), hall.order("pair-again", round=1)
    hall.enter(1, 1, in_order(hall.tables()[0]))
    assert hall.add("Fay", 409)["code"] == "tournament_closed"


def test_the_clock_can_be_set_ignores_outages_and_ends_nothing(time, al, monkeypatch):
    hall = Hall.started(al, FOUR, round_seconds=600, game="speedy_ants")

    def left():
        return time.until(hall.view()["rounds"][0]["ends_at"]).total_seconds()

    time.outage(seconds=100)
    assert left() == 500
    hall.order("clock", round=1)
    assert left() == 600
    hall.order("clock", round=1, seconds=60)
    hall.order("clock", 409, round=2)
    advanced = []
    monkeypatch.setattr(progress, "advance", lambda *job: advanced.append(job))
    time.passes(seconds=90)
    assert (left(), advanced, hall.tables()[0]["places"]) == (-30, [], None)


def test_it_waits_for_its_organiser_past_the_start_time(time, al):
    hall = Hall(al, starts_at=(time.now + timedelta(hours=1)).isoformat())
    time.passes(hours=2)
    assert hall.view()["status"] == "open"


def test_it_is_called_off_if_nobody_is_left_to_enter_results(al, stranger):
    hall = Hall.started(al, FOUR)
    al.post("/me/delete", {"username": "al"})
    assert stranger.get(hall.path)["status"] == "cancelled"
