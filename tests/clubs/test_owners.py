"""A club always has an owner."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction
from django.utils import timezone

from games import models
from games.actions.clubs.departure import leave_club, leave_clubs, remove_member
from games.actions.clubs.membership import join_club
from games.actions.clubs.roles import set_role
from games.actions.players.account_deletion import close_account
from games.actions.players.moderation import suspend
from games.errors import Forbidden, Problem
from tests.support.client import Player
from tests.support.club import Club, notices
from tests.support.locks import is_anyone_waiting, on_its_own_connection
from tests.support.site import PATIENCE, wait_for


def delete(player):
    player.post("/me/delete", {"username": player.name})


def test_the_last_owner_must_hand_over_first(al, bo):
    club = Club(al, organisers=[bo])
    refusals = club.leave(al, 409), club.appoint(al, "organiser", 409), club.remove(al, 409)
    assert {each["code"] for each in refusals} == {"last_owner"}
    club.appoint(bo, "owner"), club.leave(al), club.leave(bo, 409)
    assert club.roles() == {"bo": "owner"}
    assert notices(bo) == ["You are now an owner of the club “Hill Dwellers”."]


def test_only_owners_change_roles(al, bo, cy):
    robot = Player("robot", is_bot=True)
    club = Club(al, [cy, robot], organisers=[bo])
    for player, role in ((bo, "owner"), (cy, "organiser"), (al, "member")):
        club.appoint(player, role, 403, by=bo), club.appoint(player, role, 403, by=cy)
    club.remove(al, 403, by=bo), club.remove(bo, 403, by=cy), bo.delete(club.path, 403)
    club.appoint(robot, "owner", 400)
    club.remove(cy, by=bo), club.appoint(bo, "member", by=bo)
    assert club.roles() == {"al": "owner", "robot": "member", "bo": "member"}


def test_a_suspended_owner_is_not_another_owner(al, bo):
    club = Club(al, [bo])
    club.appoint(bo, "owner"), suspend(bo.user, timezone.now()), club.leave(al, 409)


def test_staff_can_find_an_owner_for_a_club_or_close_it(al, bo, admin_client):
    club = Club(al, [bo])
    suspend(al.user, timezone.now())
    order = {"_selected_action": club.id, "confirmed": "1"}
    admin_client.post("/admin/games/club/", {"action": "appoint_owner", **order})
    assert bo.get(club.path)["role"] == "owner"
    admin_client.post("/admin/games/club/", {"action": "close", **order})
    bo.get(club.path, 404)


def test_a_deleted_owners_club_passes_down_the_line(time, al, bo, cy):
    robot, dee = Player("robot", is_bot=True), Player("dee")
    club = Club(al, [robot, bo, dee], organisers=[cy])
    event = club.event([bo])
    club.announce("Hello"), delete(al)
    assert club.roles(bo) == {"robot": "member", "bo": "member", "dee": "member", "cy": "owner"}
    assert (bo.get(f"{club.path}/announcements")["results"], notices(bo)) == ([], [])
    assert bo.get(event.path)["status"] == "open"
    delete(cy)
    assert club.roles(bo) == {"robot": "member", "bo": "owner", "dee": "member"}
    delete(dee), delete(bo)
    robot.get(club.path, 404)
    assert robot.get(event.path)["status"] == "cancelled"


def test_closing_ends_what_was_under_way(al, bo, cy):
    club = Club(al, [bo, cy])
    event, table = club.event([bo, cy]), bo.create(club=club.id)
    event.order("start"), club.announce("Bye"), al.delete(club.path)
    al.get(club.path, 404), club.join(cy, 404)
    assert (event.view()["status"], bo.view(table)["status"]) == ("cancelled", "aborted")
    assert "club" not in bo.inbox()
    assert al.get("/clubs")["results"] == []


WAYS_OUT = {
    "leave": lambda club, me, _: leave_club(club, me, timezone.now()),
    "step down": lambda club, me, _: set_role(club, me, me.username, "member", timezone.now()),
    "demote": lambda club, me, you: set_role(club, me, you.username, "member", timezone.now()),
    "remove": lambda club, me, you: remove_member(club, me, you.username, timezone.now()),
    "delete": lambda _, me, __: leave_clubs(me, timezone.now()),
}


@pytest.mark.django_db(transaction=True)
def test_two_owners_at_once_leave_one(al, bo, cy):
    pairs = [*((way, way) for way in WAYS_OUT), ("leave", "delete"), ("delete", "step down")]
    for first, second in pairs:
        club = Club(al, [bo, cy])
        club.appoint(bo, "owner")
        with ThreadPoolExecutor(1) as thread:
            with transaction.atomic():
                WAYS_OUT[first](club.id, al.user, bo.user)
                late = (WAYS_OUT[second], club.id, bo.user, al.user)
                other = thread.submit(on_its_own_connection, *late)
                wait_for(is_anyone_waiting)
            failure = other.exception(PATIENCE)
        assert failure is None if second == "delete" else isinstance(failure, Problem)
        assert list(club.roles(cy).values()).count("owner") == 1, (first, second)


def test_a_request_that_outlives_its_account_joins_nothing(al, bo):
    club = Club(al)
    close_account(bo.user, timezone.now())
    with pytest.raises(Forbidden):
        join_club(club.id, bo.user, timezone.now())
    assert models.Membership.objects.count() == 1
