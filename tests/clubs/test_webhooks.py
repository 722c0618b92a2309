"""A club's news, sent to a receiver on loopback."""

import json
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from games.models import ClubMessage
from tests.support.event import Event
from tests.support.hall import Hall
from tests.support.receiver import lines
from tests.support.series import Repeating, starting_tomorrow


@pytest.fixture
def club(time, al, bo, cy):
    """Private. al owns it, bo organises, and cy is a member."""
    time.now = datetime.now(UTC)  # signatures are dated
    made = al.post("/clubs", {"name": "Ants", "private": True}, 201)
    for player in (bo, cy):
        player.post(f"/clubs/{made['id']}/join", {"code": made["code"]})
    al.put(f"/clubs/{made['id']}/members/bo", {"role": "organiser"})
    return made["id"]


def add(player, club, receiver, expect=201, **fields):
    return player.post("/webhooks", {"url": receiver.url, "club": club, **fields}, expect)


def announce(player, club, text):
    return player.post(f"/clubs/{club}/announcements", {"text": text}, 201)


def wait(time, seconds):
    for _ in range(seconds):
        time.passes(seconds=1)


def test_an_evening_from_announcement_to_result(time, settings, receiver, club, al, bo, cy):
    add(al, club, receiver, format="slack")
    announce(bo, club, "Tonight!\n<!channel>")
    event = Event.started(al, [bo, cy], rounds=1, club=club)
    first, second = (row["username"] for row in event.play_out(time)["standings"])
    Event(al, name="Not the club's"), wait(time, 5)
    site = settings.SITE_URL
    assert lines(receiver) == [
        ("Ants: Tonight! &lt;!channel&gt;", f"{site}/clubs/{club}/"),
        ("Ants: “Cup” (Antsy) is open for entries.", f"{site}{event.path}/"),
        ("Ants: Round 1 of “Cup” is paired.", f"{site}{event.path}/?tab=pairings"),
        (f"Ants: “Cup” is over. 1st {first}, 2nd {second}", f"{site}{event.path}/"),
    ]
    assert not ClubMessage.objects.exists()


def test_a_result_names_nobody_who_was_disqualified(time, receiver, club, al):
    hall = Hall(al, ["Ada", "Ben"], rounds=1, club=club)
    hall.order("start"), hall.order("disqualify", player="Ben")
    add(al, club, receiver, format="slack")
    hall.play_round(), wait(time, 2)
    assert [text for text, _ in lines(receiver)] == ["Ants: “Cup” is over. 1st Ada"]


def test_a_start_is_given_in_the_organisers_zone(time, receiver, club, al):
    al.prefer(time_zone="Europe/Berlin")
    add(al, club, receiver, format="discord")
    Event(al, club=club, starts_at=f"{time.now.year + 1}-01-01T18:30:00Z"), wait(time, 1)
    assert lines(receiver)[0][0].endswith(" 1 Jan, 19:30 CET.")


def test_the_standard_format_is_signed_and_retried(time, receiver, club, al):
    hook = add(al, club, receiver, types=["announcement"])
    receiver.status = 500
    Event(al, club=club), announce(al, club, "One"), wait(time, 1)
    receiver.status = 204
    time.passes(seconds=5), wait(time, 1)
    failed, sent = (Webhook(hook["secret"]).verify(*each) for each in receiver.requests)
    assert failed == sent
    assert (sent["type"], sent["data"]["club"], sent["data"]["text"]) == (
        "announcement",
        club,
        "One",
    )


def test_what_is_unlisted_or_taken_back_is_not_posted(time, receiver, al):
    club = al.post("/clubs", {"name": "Open"}, 201)["id"]
    add(al, club, receiver)
    al.delete(f"/clubs/{club}/announcements/{announce(al, club, 'Oops')['id']}")
    Event(al, club=club, private=True)
    listed = Event(al, club=club)
    wait(time, 1)
    assert [json.loads(body)["data"]["tournament"] for body, _ in receiver.requests] == [listed.id]


def test_only_organisers_reach_them(receiver, club, al, bo, cy, browser):
    path = f"/webhooks/{add(bo, club, receiver)['id']}"
    assert (len(al.get(f"/webhooks?club={club}")["results"]), bo.get("/webhooks")["results"]) == (
        1,
        [],
    )
    assert receiver.url in browser.get(f"/clubs/{club}/webhooks/").text
    add(al, club, receiver, 400, types=["your_turn"])
    add(cy, club, receiver, 403), cy.get(f"/webhooks?club={club}", 403)
    cy.get(f"{path}/deliveries", 404), cy.delete(path, 404)
    cy.post(f"/clubs/{club}/leave")
    add(cy, club, receiver, 404), cy.get(f"/webhooks?club={club}", 404)
    for _ in range(4):
        add(al, club, receiver)
    add(bo, club, receiver, 403)
    assert len(al.delete(path)["results"]) == 4


@pytest.mark.parametrize("how", ["demoted", "leaves"])
def test_it_stops_with_its_organiser_until_another_takes_it(time, receiver, club, al, bo, how):
    path = f"/webhooks/{add(bo, club, receiver, format='discord')['id']}"
    if how == "demoted":
        al.put(f"/clubs/{club}/members/bo", {"role": "member"})
    else:
        bo.post(f"/clubs/{club}/leave")
    announce(al, club, "Secret"), wait(time, 1)
    bo.call("PATCH", path, {"active": True}, expect=404)
    assert receiver.requests == []
    al.call("PATCH", path, {"active": True}, expect=200), wait(time, 1)
    assert [text for text, _ in lines(receiver)] == ["Ants: Secret"]


def test_a_closed_club_says_no_more(time, receiver, club, al):
    add(al, club, receiver), Event(al, club=club)
    al.delete(f"/clubs/{club}"), wait(time, 1)
    assert (receiver.requests, al.user.webhooks.exists()) == ([], False)


def test_a_league_posts_its_seasons_and_not_its_divisions(time, receiver, club, al, bo, cy):
    add(al, club, receiver, format="slack")
    league = al.post("/leagues", {"name": "Ladder", "game": "antsy", "club": club}, 201)
    path = f"/leagues/{league['id']}"
    bo.post(f"{path}/join"), cy.post(f"{path}/join"), al.post(f"{path}/start"), wait(time, 2)
    bo.resign(bo.get("/matches?mine=true")["results"][0]), wait(time, 4)
    assert [text for text, _ in lines(receiver)] == [
        "Ants: Season 1 of “Ladder” has begun.",
        "Ants: Season 1 of “Ladder” is over, and the tables are in.",
    ]


def test_a_series_posts_each_event_that_it_makes(time, receiver, club, al):
    add(al, club, receiver, format="slack")
    Repeating(al, club=club, **starting_tomorrow()), wait(time, 1)
    assert lines(receiver)[0][0].startswith("Ants: “Club night #1” (Antsy) is open for entries")


def test_it_outlives_the_account_that_added_it(time, receiver, club, al, bo):
    path = f"/webhooks/{add(bo, club, receiver)['id']}"
    bo.post("/me/delete", {"username": "bo"})
    (kept,) = al.get(f"/webhooks?club={club}")["results"]
    assert not kept["active"]
    assert "is disabled" in al.get("/notices")["results"][0]["text"]
    al.call("PATCH", path, {"active": True}, expect=200), announce(al, club, "Hi"), wait(time, 2)
    assert len(receiver.requests) == 1
