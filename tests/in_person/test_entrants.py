"""Entrants with no account, beside those who have one."""

import csv

import pytest
from django.test import Client

from accounts.models import User
from tests.support.event import Event
from tests.support.hall import FOUR, Hall, club_with

ODD = ["Zoë O'Neil", "李 明", "<b>x</b>", "=1+1", "100% %(name)s", "007", "a/b?c"]


def test_names_stay_text_and_make_no_accounts(al):
    hall = Hall.started(al, ODD, table_size=4, rounds=1)
    hall.order("disqualify", player="100% %(NAME)s")
    end = hall.play_out(None)
    assert sorted(hall.names()) == sorted(ODD)
    assert all(row["by_name"] and row["id"] < 0 for row in end["standings"])
    assert User.objects.count() == 1
    said = [line["text"] for line in al.get(f"{hall.path}/log")["results"]]
    assert "The director disqualified 100% %(name)s." in said
    sheet = Client().get(f"/api/v1{hall.path}/standings.csv").content.decode("utf-8-sig")
    assert {"'=1+1", "'007"} < {row["username"] for row in csv.DictReader(sheet.splitlines())}


@pytest.mark.parametrize("twin", ["Zoë B", " zoË   b ", "Zoe\u0308 B", "Zo\u200dë B", "\uff3aoë B"])
def test_a_name_is_entered_once(al, twin):
    hall = Hall(al, ["Zoë B"])
    problem = hall.add(twin, 409)
    assert problem["code"] == "name_taken"
    assert "“Zoë B” is in this tournament already" in problem["detail"]
    assert hall.names() == ["Zoë B"]


@pytest.mark.parametrize("name", ["", " ", "\u200b", "\u200d", "--", "x" * 61, "a\x00", 7, None])
def test_what_is_no_name_is_refused(al, name):
    assert list(Hall(al).add(name, 400)["fields"]) == ["name"]


def test_a_name_and_a_username_never_clash_whichever_comes_first(al, bo, cy):
    hall = Hall(al, ["Cy"])
    hall.join(bo)
    assert hall.add("BO", 409)["code"] == "name_taken"
    assert "entered “Cy” by name" in hall.join(cy, 409)["detail"]
    assert hall.order("entrants/rename", 409, player="cy", name="bo")["code"] == "name_taken"
    hall.order("entrants/rename", 400, player="bo", name="Bob")
    hall.order("entrants/rename", player="cy", name="Cy Young")
    hall.join(cy)
    assert hall.names() == ["Cy Young", "bo", "cy"]


def test_the_account_of_a_namesake_is_left_alone(al, bo):
    Hall.started(al, ["bo", "Ada"], rounds=1).play_out(None)
    assert (bo.inbox(), bo.get("/tournaments?mine=true")["results"]) == ([], [])


def test_a_retry_with_its_key_adds_nobody(al):
    hall, key = Hall(al), {"Idempotency-Key": "k"}
    for _ in range(2):
        al.post(f"{hall.path}/entrants", {"name": "Ada"}, 201, key)
    al.post(f"{hall.path}/entrants", {"name": "Ben"}, 422, key)
    assert hall.names() == ["Ada"]


def test_members_are_entered_and_other_accounts_only_invited(al, bo, cy):
    hall = Hall(al, club=club_with(al, bo))
    for name in ("al", "bo", "cy", "bo"):
        hall.order("entrants", 201, username=name)
    assert hall.names() == ["al", "bo"]
    assert (cy.get(hall.path)["you"]["state"], cy.inbox()) == ("invited", ["invitation"])
    hall.order("entrants", 404, username="nobody")
    hall.order("entrants", 400, username="cy", name="Cy")


def test_a_member_who_blocks_the_organiser_is_not_entered(al, bo):
    hall = Hall(al, club=club_with(al, bo))
    bo.put("/me/relations/block/al")
    hall.order("entrants", 201, username="bo")
    assert (hall.names(), bo.get(hall.path)["you"]) == ([], None)


def test_whoever_is_added_by_name_needs_no_check_in(al, bo, cy):
    hall = Hall(al, ["Ada", "Ben"], check_in=True)
    hall.join(bo)
    hall.join(cy)
    cy.user.entries.update(checked_in=False)
    bo.user.entries.update(checked_in=False)
    hall.order("entrants", 201, username="bo")
    hall.order("start")
    assert sorted(hall.names()) == ["Ada", "Ben", "bo"]


def test_removing_before_the_start_leaves_nothing_and_after_it_keeps_the_results(al):
    hall = Hall(al, [*FOUR, "Typo"], rounds=3)
    hall.order("entrants/remove", player="typo")
    hall.order("start")
    hall.order("entrants/remove", player="Ada")
    hall.play_round()
    assert (sorted(hall.names()), hall.points()["Ada"]) == (FOUR, 1)
    assert len(hall.tables()) == 1
    hall.add("ada")
    hall.play_round()
    assert (len(hall.tables()), hall.points()["Ada"]) == (2, 1)


def test_a_latecomer_gets_half_a_point_in_a_swiss_only(al):
    swiss = Hall.started(al, FOUR, rounds=2)
    swiss.add("Eve")
    assert swiss.points()["Eve"] == 0.5
    assert Hall.started(al, FOUR, format="knockout").add("Eve", 409)["code"] == "tournament_closed"


def test_the_cap_holds(al):
    assert Hall(al, ["Ada", "Ben"], max_entrants=2).add("Cem", 409)["code"] == "tournament_full"


def test_a_name_can_be_taken_off_a_finished_event_and_its_log(al):
    hall = Hall.started(al, ["Ada", "Ben"], rounds=2)
    hall.add("Eve Secret")
    hall.play_out(None)
    hall.order("entrants/rename", player="Eve Secret", name="E")
    assert "Secret" not in f"{hall.view()} {al.get(f'{hall.path}/log')}"


def test_an_online_event_takes_neither_names_nor_results(al, bo):
    event = Event.started(al, [al, bo])
    assert "in person" in event.order("entrants", 400, name="Ada")["detail"]
    event.order("results", 400, round=1, table=1, places={"al": 1, "bo": 2})
