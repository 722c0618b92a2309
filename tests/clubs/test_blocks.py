"""Whose blocks count in a club, and how far a ban reaches."""

import pytest

from tests.support.client import Player
from tests.support.club import Club, notices
from tests.support.event import Event
from tests.support.ladder import Ladder
from tests.support.mail import give_address


@pytest.mark.parametrize("joining", ["open", "request", "link"])
def test_an_owners_block_keeps_somebody_out_until_they_are_invited(al, bo, cy, joining):
    club = Club(al, organisers=[bo], joining=joining)
    al.put("/me/relations/block/cy")
    club.join(cy, 403, code=club.code)
    bo.post(f"{club.path}/invitations", {"list": "cy"})
    assert club.join(cy)["role"] == "member"


@pytest.mark.parametrize("how", ["name", "address", "in person"])
def test_an_invitation_is_from_the_organiser_who_sent_it(al, bo, cy, how):
    dee = Player("dee")
    event = Club(al, organisers=[bo]).event(in_person=how == "in person")
    cy.put("/me/relations/block/bo")
    for player in (cy, dee):
        if how == "in person":
            bo.post(f"{event.path}/entrants", {"username": player.name}, 201)
        else:
            give_address(player)
            listed = player.name if how == "name" else f"{player.name}@example.org"
            bo.post(f"{event.path}/invitations", {"list": listed})
    assert (notices(cy), cy.get(event.path)["you"]) == ([], None)
    assert notices(dee) == ["bo invites you to the tournament “Cup”."]


def test_a_former_organiser_keeps_nobody_out_and_is_not_told_of_the_end(time, al, bo, cy):
    club = Club(al, organisers=[bo])
    event = Event(bo, [al], club=club.id, rounds=1)
    bo.put("/me/relations/block/cy")
    event.join(cy, 403)
    club.leave(bo)
    event.join(cy), al.post(f"{event.path}/start"), event.play_out(time)
    assert notices(bo) == []


def test_a_ban_reaches_events_and_leagues_that_are_open_to_all(al, bo, cy):
    club = Club(al)
    event, ladder = club.event(), Ladder(al, [al, bo, cy], club=club.id)
    al.put(f"{club.path}/bans/cy")
    event.join(cy, 403), ladder.join(cy, 403), ladder.order("start")
    assert sorted(ladder.divisions()[0]) == ["al", "bo"]
    al.delete(f"{club.path}/bans/cy")
    event.join(cy), ladder.join(cy)
