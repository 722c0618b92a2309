"""Founding a club, and getting in and out."""

import pytest
from django.utils import timezone

from games import models
from games.actions.clubs import announcing, membership
from games.actions.pruning import prune
from tests.support.client import Player
from tests.support.club import Club, notices
from tests.support.mail import give_address, text_of


def test_a_name_is_enough_and_a_retry_makes_one_club(al, bo):
    key = {"Idempotency-Key": "once"}
    made = al.post("/clubs", {"name": " Hill\u202e  Dwellers "}, 201, key)
    assert (made["name"], made["joining"], made["role"]) == ("Hill Dwellers", "open", "owner")
    assert al.post("/clubs", {"name": " Hill\u202e  Dwellers "}, 201, key) == made
    al.post("/clubs", {"name": "Other"}, 422, key)
    assert al.post("/clubs", {"name": "Hidden", "private": True}, 201)["joining"] == "link"
    for bad in ({"name": "\u200b"}, {"name": "A", "private": True, "joining": "open"}):
        al.post("/clubs", bad, 400)
    Player("robot", is_bot=True).post("/clubs", {"name": "Bots"}, 403)
    assert [club["name"] for club in bo.get("/clubs?q=dwell")["results"]] == ["Hill Dwellers"]
    assert bo.get("/clubs?mine=true")["results"] == []


def test_an_open_club_takes_any_account(al, bo, cy):
    club = Club(al)
    assert club.join(bo) == club.join(bo)
    assert (bo.get(club.path)["code"], bo.get(club.path)["size"]) == (None, 2)
    cy.user.is_guest = True
    cy.user.save()
    club.join(cy, 403)
    assert club.roles() == {"al": "owner", "bo": "member"}
    assert club.leave(bo)["role"] is None
    assert club.roles() == {"al": "owner"}


def test_a_link_works_until_it_is_replaced(al, bo, cy):
    club = Club(al, joining="link")
    club.join(bo, 403), club.join(bo, 403, code="é"), club.join(bo, code=club.code.lower())
    bo.post(f"{club.path}/code", expect=403)
    new = al.post(f"{club.path}/code")["code"]
    club.join(cy, 403, code=club.code), club.join(cy, code=new)


def test_organisers_hear_of_a_request_and_the_applicant_of_the_answer(time, al, bo, cy):
    club, dee = Club(al, organisers=[bo], joining="request"), Player("dee")
    for applicant in (cy, cy, dee):
        answer = club.join(applicant, code=club.code)
        assert (answer["role"], answer["admission"]) == (None, "requested")
    waiting = "Somebody is waiting to join the club “Hill Dwellers”."
    assert notices(al) == [waiting]
    assert waiting in notices(bo)
    asking = bo.get(f"{club.path}/requests")["results"]
    assert [each["username"] for each in asking] == ["cy", "dee"]
    cy.get(f"{club.path}/requests", 403), club.appoint(cy, "member", 403, by=cy)

    club.appoint(cy, "organiser", 403, by=bo), club.appoint(cy, "member", by=bo)
    assert notices(cy) == ["You are now a member of the club “Hill Dwellers”."]
    assert notices(al) == [waiting]
    bo.delete(f"{club.path}/requests/dee"), bo.delete(f"{club.path}/requests/dee", 404)
    assert notices(dee) == ["The club “Hill Dwellers” declined your request to join."]
    assert notices(al) == []
    assert club.roles() == {"al": "owner", "bo": "organiser", "cy": "member"}


def test_nobody_is_made_a_member_without_asking(al, bo):
    club = Club(al, joining="request")
    club.appoint(bo, "member", 404)
    club.join(bo), club.leave(bo), club.appoint(bo, "member", 404)
    assert notices(al) == []


def test_an_invitation_needs_no_link_and_lapses(time, al, bo, cy):
    club, blocker = Club(al, private=True), Player("blocker")
    blocker.put("/me/relations/block/al")
    users = [player.user for player in (al, bo, cy, blocker)]
    invited = membership.invite(models.Club.objects.get(), users, timezone.now(), al.user)
    assert invited == [bo.user, cy.user]
    assert notices(bo) == ["You are invited to join the club “Hill Dwellers”."]
    assert bo.get(club.path)["size"] is None
    bo.get(f"{club.path}/members", 404)
    assert club.join(bo)["role"] == "member"
    assert notices(bo) == []
    time.passes(days=91), prune(time.now)
    club.join(cy, 404)


def test_a_ban_holds_until_it_is_lifted(al, bo, cy):
    club = Club(al, [cy], organisers=[bo])
    bo.put(f"{club.path}/bans/al", expect=403), bo.put(f"{club.path}/bans/bo", expect=400)
    assert al.get(f"{club.path}/bans")["results"] == []
    bo.put(f"{club.path}/bans/cy")
    assert notices(cy) == ["You were removed from the club “Hill Dwellers”."]
    club.leave(cy), club.join(cy, 403)
    bo.delete(f"{club.path}/bans/cy"), club.join(cy)


@pytest.mark.parametrize(
    ("limit", "most", "joining", "status"),
    [("MAX_MEMBERS", 2, "open", 409), ("MAX_REQUESTS", 1, "request", 409)],
)
def test_a_full_club_refuses(monkeypatch, al, bo, cy, limit, most, joining, status):
    monkeypatch.setattr(membership, limit, most)
    club = Club(al, joining=joining)
    club.join(bo)
    assert club.join(cy, status)["code"] == "club_full"


def test_a_player_is_in_only_so_many_clubs(monkeypatch, al, bo):
    monkeypatch.setattr(membership, "MAX_CLUBS_EACH", 1)
    Club(bo), bo.post("/clubs", {"name": "Second"}, 403), Club(al).join(bo, 403)


def test_an_announcement_reaches_each_member_once_in_batches(monkeypatch, time, al, bo, cy):
    monkeypatch.setattr(announcing, "TOLD_AT_ONCE", 1)
    muting = Player("muting")
    club, key = Club(al, [bo, cy, muting]), {"Idempotency-Key": "once"}
    muting.put("/me/relations/mute/al"), club.announce("Mine", 403, by=bo), club.announce("\n", 400)
    path, body = f"{club.path}/announcements", {"text": "Thursday,\n100%s"}
    made = al.post(path, body, 201, key)
    assert al.post(path, body, 201, key) == made
    assert notices(cy) == []
    for _ in range(3):
        time.passes(seconds=1)
    told = ["Hill Dwellers: Thursday, 100%s"]
    assert [notices(each) for each in (al, bo, cy, muting)] == [[], told, told, []]
    al.delete(f"{path}/{made['id']}")
    assert (notices(bo), bo.get(path)["results"]) == ([], [])


def test_club_news_is_mailed(time, post_office, al, bo):
    give_address(bo)
    club = Club(al, [bo])
    club.announce("See you there"), time.passes(hours=1)
    [mail] = post_office.received
    assert "Hill Dwellers: See you there" in text_of(mail)
    assert club.path in text_of(mail)


def test_a_ban_withdraws_from_open_events_that_have_not_started(al, bo, cy):
    club = Club(al)
    coming, running = (club.event([bo, cy], members_only=False) for _ in range(2))
    running.order("start"), al.put(f"{club.path}/bans/bo")
    states = [{r["username"]: r["state"] for r in e.view()["standings"]} for e in (coming, running)]
    assert states == [{"cy": "entered"}, {"bo": "entered", "cy": "entered"}]
    coming.join(bo, 403)
