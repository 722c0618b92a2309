"""Whom a newcomer's text reaches."""

import json

import pytest
from django.test import Client

from accounts.links import has_link
from games.actions.players.trust import grant_trust, withdraw_trust
from tests.support.client import Player, holding, start
from tests.support.club import Club, notices
from tests.support.event import Event
from tests.support.ladder import Ladder
from tests.support.mail import give_address
from tests.support.series import Repeating

SPAM = "Cheap pills"
LINK = "pills.example.com"
PAGES = ["/", "/lobby/", "/tournaments/", "/clubs/", "/series/", "/leagues/", "/inbox/"]
ROUTES = ["tournaments", "clubs", "series", "leagues", "matches", "notices", "me/export"]


def places_showing(text, reader):
    client = Client()
    if reader.user:
        client.force_login(reader.user)
    paths = [*PAGES, "/players/new/", *(f"/api/v1/{route}" for route in ROUTES)]
    return {path for path in paths if text in client.get(path).getvalue().decode()}


@pytest.fixture
def trust(time, django_capture_on_commit_callbacks):
    def grant(player):
        with django_capture_on_commit_callbacks(execute=True):
            grant_trust(player.user, time.now)

    return grant


def follow(reader, author):
    reader.put(f"/me/relations/follow/{author.name}")


def invite(host, thing, *names):
    return host.post(f"{thing.path}/invitations", {"list": "\n".join(names)})


def make_everything(maker):
    club = Club(maker, name=SPAM)
    kinds = (Event, Repeating, Ladder)
    return [
        club,
        *(kind(maker, name=SPAM, **each) for kind in kinds for each in ({}, {"club": club.id})),
    ]


def test_what_a_newcomer_makes_opens_by_its_link_and_is_listed_later(new, al, bo, stranger, trust):
    things = make_everything(new)
    assert places_showing(SPAM, stranger) == places_showing(SPAM, al) == set()
    assert {stranger.get(each.path)["name"] for each in things} == {SPAM}
    lists = {
        f"{root}/{kind}{end}" for kind in ROUTES[:4] for root, end in (("", "/"), ("/api/v1", ""))
    }
    follow(bo, new)
    assert places_showing(SPAM, bo) == lists | {"/players/new/"}
    trust(new)
    assert places_showing(SPAM, stranger) == lists | {"/players/new/"}
    withdraw_trust(new.user)
    assert places_showing(SPAM, stranger) == set()


def test_only_those_who_run_it_are_told_that_it_is_held(new, al, client, trust):
    things = make_everything(new)

    def told(reader):
        client.force_login(reader.user)
        return {"/newcomers/" in client.get(f"{each.path}/").text for each in things}

    assert (told(new), told(al)) == ({True}, {False})
    trust(new)
    assert told(new) == {False}


def test_whoever_joins_by_the_link_finds_it_again(new, al):
    Event(new, [al], name="Cup"), Club(new, [al], name="Hill"), Ladder(new, [al], name="Rungs")
    found = [al.get(path)["results"] for path in ("/tournaments", "/clubs", "/leagues")]
    assert [[each["name"] for each in rows] for rows in found] == [["Cup"], ["Hill"], ["Rungs"]]


def test_a_held_events_matches_do_not_carry_its_name_to_the_lobby(new, al, bo, cy):
    Event.started(new, [al, bo], name=SPAM)
    assert places_showing(SPAM, cy) == set()
    assert cy.get("/matches")["results"] == []
    assert len(al.get("/matches")["results"]) == 1


def test_nor_do_those_that_began_before_trust_was_withdrawn(new, al, bo, cy, trust):
    trust(new), Event.started(new, [new, al], name=SPAM), follow(bo, new)
    assert {"/lobby/", "/players/new/"} <= places_showing(SPAM, cy)
    withdraw_trust(new.user)
    assert places_showing(SPAM, cy) == set()
    assert all("/players/new/" in places_showing(SPAM, each) for each in (al, bo))


def test_a_clubs_trusted_owner_answers_for_its_organisers(new, al, stranger):
    Event(new, club=Club(al, organisers=[new]).id)
    assert len(stranger.get("/tournaments")["results"]) == 1


def test_leaving_the_site_releases_nothing(new, stranger):
    Event(new, name=SPAM, starts_at="2030-07-01T12:00")
    new.post("/me/delete", {"username": "new"})
    assert stranger.get("/tournaments")["results"] == []


@pytest.mark.parametrize("kind", [Event, Club])
def test_an_invitation_to_a_stranger_waits(kind, new, al, bo, cy, trust, time, post_office):
    give_address(al), give_address(cy), follow(bo, new)
    invite(new, kind(new, name=SPAM), "al", "bo", "cy@example.org")
    time.passes(minutes=10)
    assert places_showing(SPAM, al) == places_showing(SPAM, cy) == set()
    assert not al.user.notices.exists()  # from which come all mail and push
    assert not al.user.events.exists()  # and streams and webhooks
    assert len(notices(bo)) == 1
    trust(new), trust(new)
    assert [len(notices(each)) for each in (al, bo, cy)] == [1, 1, 1]
    assert SPAM in notices(al)[0]


def test_a_ban_does_not_turn_an_invitation_into_a_way_to_write(new, al, bo):
    club = Club(new)
    invite(new, event := Event(new, [bo], name=SPAM, club=club.id), "al")
    new.put(f"{club.path}/bans/al")
    assert places_showing(SPAM, al) == set()
    for name in ("al", "bo"):
        event.order("disqualify", player=name, reason=LINK)
    assert not al.user.notices.exists()
    assert not al.user.events.exists()
    assert LINK in notices(bo)[0]


def test_a_waiting_invitation_still_admits(new, al):
    invite(new, event := Event(new, entry_code="secret"), "al")
    assert event.join(al)["name"] == "Cup"


def test_a_newcomers_own_bot_is_invited_at_once(new):
    bot = holding(new.post("/me/bots", {"username": "helper"}, 201)["token"])
    invite(new, Event(new, allow_bots=True), "helper")
    assert "tournament_invited" in json.dumps(bot.get("/events?after=0"))


def held_from(reader, match):
    return [each["username"] for each in reader.get(f"/matches/{match['id']}/chat")["held_from"]]


@pytest.mark.parametrize("level", ["new", "unchecked"])
def test_at_a_private_table_words_pass_and_links_wait(level, al, trust):
    new = Player("new", trust=level)
    match, _ = start(al, new, private=True)
    assert [new.say(match, text)["held"] for text in ("Hello", LINK)] == [False, True]
    assert (al.heard(match), new.heard(match)) == (["Hello"], ["Hello", LINK])
    trust(new)
    assert al.heard(match) == ["Hello", LINK]


def test_at_a_listed_table_each_player_chooses_to_read(new, al, bo, cy, stranger):
    match, _ = start(al, bo, cy, new)
    assert held_from(al, match) == []
    new.say(match, "Hello")
    follow(bo, new), cy.put("/me/relations/mute/new")
    assert [each.heard(match) for each in (al, bo, cy)] == [[], ["Hello"], []]
    assert held_from(al, match) == ["new"]
    assert not any(held_from(each, match) for each in (bo, cy, new, stranger))


def test_a_spectators_words_reach_only_friends(new, al, bo, cy, stranger):
    match, _ = start(al, bo)
    new.say(match, SPAM)
    new.put("/me/relations/follow/cy")
    assert stranger.heard(match) == cy.heard(match) == []
    follow(cy, new)
    assert cy.heard(match) == [SPAM]


def test_people_at_a_newcomers_event_can_talk(new, al):
    match = {"id": Event.started(new, [al, new]).tables()[0]["match"]}
    new.say(match, "Hello")
    assert al.heard(match) == ["Hello"]


def test_one_whom_staff_distrust_reaches_only_friends(al):
    writer = Player("writer", trust="withdrawn")
    match, _ = start(al, writer, private=True)
    writer.say(match, "Hello")
    assert al.heard(match) == held_from(al, match) == []


def test_walking_into_an_open_club_makes_no_friends(new, al, bo):
    event, match = Event(new), start(al, new)[0]
    new.say(match, LINK)
    club = Club(bo, [al, new])
    invite(new, event, "al")
    assert (al.heard(match), al.inbox().count("invitation")) == ([], 0)
    bo.call("PATCH", club.path, {"joining": "link"}, expect=200)
    invite(new, Event(new), "al")
    assert (al.heard(match), al.inbox().count("invitation")) == ([LINK], 1)


@pytest.mark.parametrize(
    "text",
    [
        *("https://a.b", "WWW.pills", "pills.com", "t.me/x", "pills.de", "me@pills.example"),
        *("pills dot com", "pills[.]com", "pills\u3002com", "pills.c\u200dom", "192.0.2.7"),
        "\uff50\uff49\uff4c\uff4c\uff53\uff0e\uff43\uff4f\uff4d",
    ],
)
def test_a_link_is_seen_through_a_disguise(text):
    assert has_link(f"Try {text} today")


@pytest.mark.parametrize(
    "text",
    ["Good game. Come again", "gg...no way", "1.25 s!", "e.g. this", "See you.bye", "Привет."],
)
def test_ordinary_chat_holds_none(text):
    assert not has_link(text)
