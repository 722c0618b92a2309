"""Inviting members from a list, and what an organiser can learn from that."""

import pytest
from allauth.account.models import EmailAddress
from django.core.files.uploadedfile import SimpleUploadedFile

from games.actions.lists import addresses
from games.actions.pruning import prune
from games.models import ClubAddress
from tests.support.event import Event
from tests.support.mail import give_address
from tests.support.workbooks import ods, xlsx


@pytest.fixture
def club(al):
    made = al.post("/clubs", {"name": "Cheap pills", "private": True, "joining": "request"}, 201)
    return f"/clubs/{made['id']}"


def members(al, club):
    return {each["username"] for each in al.get(f"{club}/members")["results"]}


def test_those_in_a_workbook_are_members_once_they_accept(al, bo, cy, club):
    give_address(cy)
    rows = [["Username", "Email"], ["al"], ["BO"], ["", "cy@example.org"], ["nobody"]]
    preview = al.upload(f"{club}/invitations/preview", xlsx(Members=rows))
    findings = [row["finding"] for row in preview["results"]]
    assert (findings, bo.inbox()) == (["heading", "already", "new", "new", "nobody"], [])
    for _ in range(2):
        assert al.upload(f"{club}/invitations", ods(Members=rows)) == preview
    assert (len(bo.inbox()), len(cy.inbox()), members(al, club)) == (1, 1, {"al"})
    bo.post(f"{club}/join"), cy.post(f"{club}/leave")
    assert members(al, club) == {"al", "bo"}
    bo.post(f"{club}/invitations", {"list": "cy"}, 403)
    cy.post(f"{club}/invitations/preview", {"list": "bo"}, 404)


def test_the_page_previews_and_then_invites(bo, club, browser):
    book = SimpleUploadedFile("members.xlsx", xlsx(Members=[["bo"]]))
    preview = browser.post(f"{club}/invite/", {"file": book})
    assert ("Invite 1 player" in preview.text, bo.inbox()) == (True, [])
    browser.post(f"{club}/invite/", {"list": preview.context["form"]["list"].value(), "send": ""})
    assert len(bo.inbox()) == 1


def test_whoever_verifies_an_address_is_invited_once(time, al, bo, club, mailoutbox):
    give_address(al), give_address(bo, verified=False)
    for _ in range(2):
        al.post(f"{club}/invitations", {"list": "Buy now <BO@example.org>"})
    (mail,) = mailoutbox
    assert (mail.to, bo.inbox()) == (["bo@example.org"], [])
    assert not any(word in mail.body for word in ("pills", "Buy", club))
    address = EmailAddress.objects.get(user=bo.user)
    address.set_verified()
    assert len(bo.inbox()) == 1
    bo.post(f"{club}/leave"), address.save()
    bo.post(f"{club}/join", expect=404)
    time.passes(days=91), prune(time.now)
    assert not ClubAddress.objects.exists()


def test_an_organiser_reads_the_same_whoever_has_the_address(al, bo, cy, club):
    give_address(al), give_address(bo), give_address(cy)
    cy.post(f"{club}/join", {"code": al.get(club)["code"]})

    def everything():
        by_name = al.post(f"{club}/invitations/preview", {"list": "bo\ncy"})
        return by_name, al.get(club), al.get(f"{club}/requests"), members(al, club)

    before, listed = everything(), "bo@example.org\ncy@example.org\nnobody@example.org"
    rows = al.post(f"{club}/invitations", {"list": listed})["results"]
    assert {(row["finding"], row["username"], row["mailed"]) for row in rows} == {
        ("new", None, True)
    }
    assert everything() == before


def test_a_block_is_honoured_in_silence(al, bo, club):
    bo.put("/me/relations/block/al")
    assert al.post(f"{club}/invitations", {"list": "bo"})["results"][0]["finding"] == "new"
    bo.post(f"{club}/join", expect=404)


def test_clubs_and_tournaments_share_the_daily_cap(al, club, monkeypatch):
    monkeypatch.setattr(addresses, "MAILS_A_DAY", 2)
    give_address(al), (event := Event(al)).order("invitations", list="a@example.org")
    rows = al.post(f"{club}/invitations", {"list": "b@example.org\nc@example.org"})["results"]
    assert [row["mailed"] for row in rows] == [True, False]
    assert event.order("invitations", list="d@example.org")["results"][0]["mailed"] is False
