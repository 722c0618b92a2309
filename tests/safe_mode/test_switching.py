"""Who can turn safe mode on and off, for an account, a club and the site."""

import pytest
from django.test import Client

from accounts.models import User
from games.actions.clubs import membership, safe_mode
from games.actions.limits import PASSWORD_TRIES
from games.tasks import settle_safe_club
from tests.safe_mode.support import (
    befriend,
    ids,
    is_on,
    make_safe,
    names,
    say_phrase,
    session,
    turn_off,
    with_password,
)
from tests.support.accounts import PASSWORD, mailed_link, sign_up
from tests.support.client import Player, against_bots, holding, start
from tests.support.club import Club, notices
from tests.support.event import Event
from tests.support.ladder import Ladder
from tests.support.series import Repeating, starting_tomorrow


def test_only_the_password_in_a_browser_turns_it_off(time, kid):
    assert "token" in kid.put("/me/safe-mode", {"on": False, "password": PASSWORD}, 403)["detail"]
    assert [turn_off(kid, "guess") for _ in range(PASSWORD_TRIES.most)] == [400] * 5
    assert (turn_off(kid), is_on(kid)) == (429, True)
    time.passes(minutes=5)
    assert (turn_off(kid), is_on(kid)) == (200, False)
    assert User.objects.get(username="kid").safe_lock == ""


def test_a_password_reset_through_a_new_address_does_not_turn_it_off(kid):
    session(kid).post("/accounts/email/", {"email": "kid@example.org", "action_add": ""})
    client, mine = Client(), "all-my-very-own"
    client.post("/accounts/password/reset/", {"email": "kid@example.org"})
    client.post(client.get(mailed_link()).url, {"password1": mine, "password2": mine})
    assert User.objects.get(username="kid").check_password(mine)
    make_safe(kid)  # which must not lock it afresh
    assert (turn_off(kid, mine), turn_off(kid)) == (400, 200)


def test_bots_have_their_owners_safe_mode(kim, al):
    old = holding(kim.post("/me/bots", {"username": "old"}, 201)["token"])
    new = holding(make_safe(kim).post("/me/bots", {"username": "new"}, 201)["token"])
    assert is_on(old)
    assert is_on(new)
    new.put("/me/relations/follow/al"), al.put("/me/relations/follow/new")
    new.create(403, invite=["al"]), al.get("/players/new", 404), kim.get("/players/new")
    turn_off(kim)
    assert not (is_on(old))
    assert not (is_on(new))


def test_it_needs_a_password_to_lock_it_with(al):
    al.put("/me/safe-mode", {"on": True}, 403)
    al.post("/clubs", {"name": "Class", "safe": True}, 403)
    al.put(f"{Club(al).path}/safe-mode", {"on": True}, 403)


def test_it_is_offered_at_sign_up(fresh, client):
    sign_up(client, safe_mode="on")
    assert "Safe mode is on" in client.get("/accounts/safe-mode/").text
    body = {"on": False, "password": PASSWORD}
    assert client.put("/api/v1/me/safe-mode", body, "application/json").json()["on"] is False


def test_turning_it_on_parts_a_child_from_strangers(kim, al, bo):
    befriend(kim, bo)
    invitation, friendly, own = (
        al.create(invite=["kim"]),
        bo.create(invite=["kim"]),
        kim.create(seats=3),
    )
    al.join(own)
    running, event, league = start(al, kim)[0], Event(al, [kim]), Ladder(al, [kim])
    event.order("message", text="Write to me")
    al.post(f"{Club(al).path}/invitations", {"list": "kim"})
    make_safe(kim)
    assert [kim.view(each)["status"] for each in (invitation, friendly, running)] == [
        *("aborted", "open", "active")
    ]
    assert [each["username"] for each in kim.view(own)["players"]] == ["kim"]
    assert event.points() == {}
    assert names(al, f"{league.path}/players") == []
    assert not [text for text in notices(kim) if "Tournament" in text or "club" in text]


def test_a_strangers_event_is_not_named_on_the_match_that_goes_on(kim, al):
    match = Event.started(al, [kim, al], name="Write to me").tables()[0]["match"]
    paths = ["/", "/players/kim/", f"/matches/{match}/", "/inbox/", "/api/v1/me/export"]

    def naming():
        client = session(kim)
        return [path for path in paths if b"Write to me" in client.get(path).getvalue()]

    assert naming() == paths
    make_safe(kim)
    assert (naming(), kim.view({"id": match})["status"]) == ([], "active")


def test_a_safe_club_keeps_its_members_in_safe_mode(teacher, kim, kid, al):
    club = Club(teacher, [kim, kid], [al], safe=True)
    assert [is_on(each) for each in (teacher, kim, kid, al)] == [False, True, True, False]
    assert (kim.get("/me/safe-mode")["by_clubs"], turn_off(kim)) == ([club.id], 403)
    teacher.put(f"{club.path}/safe-mode", {"on": False, "password": PASSWORD}, 403)
    assert [turn_off(each, path=club.path) for each in (al, kim)] == [403, 403]
    assert (turn_off(teacher, "guess", club.path), is_on(kim)) == (400, True)
    assert turn_off(teacher, path=club.path) == 200
    assert (is_on(kim), is_on(kid)) == (False, True)


@pytest.mark.parametrize("way_out", ["leaves", "is promoted", "closes", "another club"])
def test_no_way_out_of_a_club_is_a_way_out_of_safe_mode(teacher, kim, way_out):
    club, other = (Club(teacher, [kim], safe=True) for _ in range(2))
    if way_out == "leaves":
        club.leave(kim)
    elif way_out == "is promoted":
        club.appoint(kim, "organiser")
    elif way_out == "closes":
        teacher.delete(club.path)
    assert (turn_off(teacher, path=other.path), is_on(kim)) == (200, True)
    assert turn_off(kim) == (403 if way_out == "another club" else 200)


@pytest.mark.parametrize("safe", [True, False])
def test_no_child_inherits_a_club(teacher, kim, al, safe):
    helped, alone = Club(teacher, [kim], [al], safe=safe), Club(teacher, [kim], safe=safe)
    if not safe:
        make_safe(kim)
    teacher.post("/me/delete", {"username": teacher.name, "password": PASSWORD})
    assert helped.roles(al) == {"kim": "member", "al": "owner"}
    kim.get(alone.path, 404)
    assert is_on(kim)


def test_being_admitted_parts_a_child_from_strangers(
    teacher, kim, al, django_capture_on_commit_callbacks
):
    club, table = Club(teacher, safe=True), al.create(invite=["kim"])
    assert club.join(kim, code=club.code)["admission"] == "requested"
    with django_capture_on_commit_callbacks(execute=True):
        club.appoint(kim, "member")
    assert al.view(table)["status"] == "aborted"


def test_a_club_that_turns_safe_is_hidden_and_shuts_others_out(teacher, kim, al, stranger):
    club = Club(teacher, [kim])
    event, league = club.event([kim, al]), Ladder(teacher, [kim, al], club=club.id)
    series = Repeating(teacher, club=club.id, **starting_tomorrow())
    table, elsewhere = teacher.create(club=club.id), Event(al, [kim], private=True)
    assert teacher.put(f"{club.path}/safe-mode", {"on": True})["joining"] == "request"
    assert (is_on(kim), list(elsewhere.points())) == (True, ["kim"])
    assert list(event.points()) == names(kim, f"{league.path}/players") == ["kim"]
    for path in (club.path, event.path, league.path, series.path, f"/matches/{table['id']}"):
        listing, id_ = path.rsplit("/", 1)
        assert id_ in ids(kim, listing)
        assert kim.get(path)
        for outsider in (al, stranger):
            assert id_ not in ids(outsider, listing)
            assert outsider.get(path, 404)
    stranger.get(f"{series.path}/calendar.ics", 404), club.join(al, 404)
    teacher.call("PATCH", club.path, {"joining": "link"}, expect=400)


def test_a_safe_club_tells_nothing_to_one_who_has_left(time, teacher, kim, al):
    club = Club(teacher, [kim], [al], safe=True)
    event = club.event([kim, al], rounds=1)
    event.order("start"), event.play_out(time), club.leave(al)
    cursor, match = al.get("/events")["cursor"], event.tables()[0]["match"]
    event.order("correct", match=match, places={"kim": 1, "al": 2}, reason="Kim was ill")
    assert any("Kim was ill" in each for each in notices(kim))
    assert not any("Kim was ill" in each for each in notices(al))
    assert al.get(f"/events?after={cursor}")["results"] == []


def test_a_club_that_turns_safe_says_so_and_costs_nobody_an_entry(teacher, kim, al, bo):
    club, event = Club(teacher, [kim]), Event.started(al, [kim, bo])
    league = Ladder(al, [kim])
    for _ in range(2):
        teacher.put(f"{club.path}/safe-mode", {"on": True})
    event.order("message", text="Call me")
    assert [each for each in notices(kim) if "safe mode" in each or "Call me" in each] == [
        "The club “Hill Dwellers” has put its members in safe mode, all over the site: set "
        "phrases in place of chat, no strangers and no public profile."
    ]
    assert kim.user.entries.get().state == "entered"
    assert names(kim, f"{league.path}/players") == ["kim"]
    turn_off(teacher, path=club.path)
    assert not any("safe mode" in each for each in notices(kim))


def test_a_large_club_is_settled_by_a_job(monkeypatch, teacher, kim, al, bo):
    club, jobs = Club(teacher, [kim, bo]), []
    tables = [al.create(invite=[name]) for name in ("kim", "bo")]
    monkeypatch.setattr(safe_mode, "SETTLED_AT_ONCE", 1)
    monkeypatch.setattr(safe_mode, "queue_job", lambda *job, share: jobs.append(job))
    teacher.put(f"{club.path}/safe-mode", {"on": True})
    assert sorted(al.view(table)["status"] for table in tables) == ["aborted", "open"]
    assert jobs == [(settle_safe_club.name, club.id)]
    settle_safe_club(club.id)
    assert [al.view(table)["status"] for table in tables] == ["aborted", "aborted"]


def test_a_safe_club_is_small(monkeypatch, teacher, kim, al):
    large, small = Club(teacher, [kim, al]), Club(teacher, [kim], safe=True)
    for module in (membership, safe_mode):
        monkeypatch.setattr(module, "MAX_SAFE_MEMBERS", 2)
    teacher.put(f"{large.path}/safe-mode", {"on": True}, 409)
    small.join(al, code=small.code), small.appoint(al, "member", 409)


def test_a_safe_site(settings, kim, al, bo, stranger):
    staff = with_password("head")
    User.objects.filter(username="head").update(is_staff=True)
    earlier, theirs = start(al, bo)[0], Event(al)
    Player("cy").say(earlier, "Hello")
    settings.SAFE_MODE = True
    assert (turn_off(kim), is_on(kim), is_on(staff)) == (403, True, False)
    assert ids(stranger, "/matches") == ids(kim, "/matches") == stranger.heard(earlier) == []
    for reader in (stranger, kim):
        reader.get("/players/al", 404), reader.get(theirs.path, 404)
    kim.create(400, invite=["al"]), al.say(earlier, "Hi", 403), say_phrase(al, earlier)
    against_bots(kim), Event(staff, [kim, al]), stranger.get("/players/Easy Bot")
    Club(staff, [kim, al], safe=True), start(kim, al)
    assert "safe_mode" not in Client().get("/accounts/signup/").text
    settings.SAFE_MODE = False
    assert not is_on(bo)
