"""What passes between a child and others, and what others can find."""

import json

from django.utils import timezone

from games.core.phrases import PHRASES
from games.models import Rating
from tests.safe_mode.support import (
    befriend,
    ids,
    make_safe,
    names,
    say_phrase,
    session,
    with_password,
)
from tests.speedy_ants.support.daily import raced
from tests.support.client import Player, against_bots, holding, start, start_with_turn_of
from tests.support.club import Club, notices
from tests.support.event import Event
from tests.support.hall import Hall
from tests.support.ladder import Ladder
from tests.support.receiver import lines
from tests.support.series import Repeating, starting_tomorrow

LUCK = "☘️ Good luck!"


def test_a_childs_table_has_set_phrases_only(kim, al, cy):
    match, _ = start(kim, al)
    al.say(match, "Where do you live?")
    make_safe(kim)
    kim.say(match, "Here", 403), al.say(match, "Tell me", 403), cy.say(match, "Watching")
    assert say_phrase(al, match)["phrase"] == say_phrase(kim, match)["phrase"] == "good_luck"
    assert kim.heard(match) == [LUCK, LUCK]
    path = f"/matches/{match['id']}/chat"
    assert [each.get(path)["phrases_only"] for each in (kim, al, cy)] == [True, True, False]
    assert "live?" not in json.dumps(kim.get("/me/export"))
    say_phrase(kim, match, "my address", 400)
    kim.post(path, {"phrase": "hello", "text": "and more"}, 400)


def test_a_child_is_not_asked_to_follow_a_newcomer_for_their_messages(kim):
    match, _ = start(kim, newcomer := Player("eve", trust="new"))
    newcomer.say(match, "See https://example.org")
    path = f"/matches/{match['id']}/chat"
    assert len(kim.get(path)["held_from"]) == 1
    assert make_safe(kim).get(path)["held_from"] == []


def test_a_watching_child_hears_only_friends_phrases(kid, pal, al, bo, cy):
    match, _ = start(al, bo)
    pal.say(match, "Free text"), say_phrase(cy, match, "hello"), say_phrase(pal, match)
    say_phrase(kid, match), kid.say(match, "Hi", 403)
    assert kid.heard(match) == [LUCK, LUCK]
    assert cy.heard(match) == ["Free text", "😀 Hello!", LUCK]


def test_the_phrases_are_listed(stranger):
    assert ids(stranger, "/phrases") == list(PHRASES)


def test_a_child_writes_nothing_for_others(kim):
    club, event, hall = Club(kim), Event(kim), Hall(kim, [])
    make_safe(kim)
    for path, body in [
        ("/clubs", {"name": "Mine"}),
        ("/tournaments", {"name": "Mine", "game": "antsy"}),
        ("/leagues", {"name": "Mine", "game": "antsy"}),
        ("/series", starting_tomorrow()),
        (f"{club.path}/announcements", {"text": "Call me"}),
        (f"{event.path}/message", {"text": "Call me"}),
        (f"{event.path}/cancel", {"reason": "Call me"}),
        (f"{hall.path}/entrants", {"name": "Call me"}),
    ]:
        assert "Safe mode" in kim.post(path, body, 403)["detail"], path
    kim.call("PATCH", club.path, {"description": "Call me"}, expect=403)
    event.order("cancel")


def test_nobody_can_make_themself_known(kim, al, bo):
    club = Club(bo, [kim])
    al.put("/me/relations/follow/kim"), start(kim, al), club.join(al)
    other = make_safe(with_password("other"))
    make_safe(kim), other.put("/me/relations/follow/kim")
    Player("eve").put("/me/relations/follow/kim", expect=404)
    for each in (al, other):
        each.get("/players/kim", 404), each.create(400, invite=["kim"])
    assert "kim" not in club.roles(al)
    assert "kim" in club.roles(bo)
    kim.put("/me/relations/follow/other"), other.create(invite=["kim"])
    kim.delete("/me/relations/follow/other"), other.get("/players/kim", 404)


def test_no_table_seats_a_child_with_a_stranger(kim, al, bo):
    played = start_with_turn_of(kim, al)
    al.resign(played), befriend(make_safe(kim), bo)
    unknown = al.create(400, invite=["kit"])["detail"]
    assert al.create(400, invite=["kim"])["detail"] == unknown.replace("kit", "kim")
    kim.create(403, invite=["al"]), bo.create(403, invite=["al", "kim"])
    for each in (al, kim):
        each.post(f"/matches/{played['id']}/rematch", expect=403)
    theirs, own, kept = al.create(), kim.create(), bo.create(seats=3, invite=["kim"])
    kim.join(theirs, 403), al.join(own, 403), al.join(kept, 403)
    assert ids(al, "/matches?joinable=true") == ids(kim, "/matches?joinable=true") == []
    for game in ("antsy", "speedy_ants"):
        quick = [each.post("/quick-play", {"game": game})["id"] for each in (kim, al)]
        assert quick[0] != quick[1]
    assert bo.join(own)["status"] == "active"


def test_a_child_and_strangers_bots_never_meet(kid, al, stranger):
    theirs, own = (
        holding(owner.post("/me/bots", {"username": name}, 201)["token"])
        for owner, name in ((al, "theirs"), (kid, "own"))
    )
    for bot in (theirs, own):
        bot.put("/me/presence", {"game": "antsy", "ladder": True})
    assert ids(own, "/matches?mine=true") == []
    assert names(stranger, "/bots") == names(al, "/ladders/antsy") == ["theirs"]
    kid.create(403, invite=["theirs"]), theirs.create(400, invite=["kid"])
    assert "theirs" not in session(kid).get("/lobby/").text
    kid.create(invite=["own"]), against_bots(kid)


def test_strangers_events_and_clubs_do_not_reach_a_child(kid, al):
    event, club, hall = Event(al), Club(al), Hall(al, [])
    for thing in (event, club, Ladder(al), Repeating(al, **starting_tomorrow())):
        assert ids(kid, thing.path.rsplit("/", 1)[0]) == []
        kid.get(thing.path, 404)
        assert session(kid).get(f"{thing.path}/").status_code == 404
    event.join(kid, 404), club.join(kid, 404, code=club.code)
    kid.user.emailaddress_set.create(email="kid@example.org", verified=True)
    for thing in (event, club):
        al.post(f"{thing.path}/invitations", {"list": "kid@example.org"})
        assert "nobody" in json.dumps(al.post(f"{thing.path}/invitations", {"list": "kid"}))
    al.post(f"{hall.path}/entrants", {"username": "kid"}, 404)
    assert notices(kid) == []
    assert not kid.user.events.exists()
    assert not (kid.user.entries.exists())
    assert not (kid.user.candidacies.exists())


def test_a_former_friends_event_falls_silent(kid, pal):
    event = Event(pal, [kid])
    event.order("message", text="Welcome")
    kid.delete("/me/relations/follow/pal")
    event.order("message", text="Come back")
    assert notices(kid) == ["Tournament: The director writes: “Welcome”"]
    assert kid.get(f"{event.path}/log")["results"] == []
    kid.post(f"{event.path}/withdraw"), kid.get(event.path, 404)


def test_a_friends_invitation_opens_only_a_clubs_door(kid, pal, al):
    club = Club(al, organisers=[pal])
    club.announce("From a stranger")
    pal.post(f"{club.path}/invitations", {"list": "kid"})
    page = session(kid).get(f"{club.path}/").text
    assert "You are invited" in page
    assert "From a stranger" not in page
    assert club.join(kid)["role"] == "member"


def test_a_safe_club_works_for_its_children(time, teacher, kim, kid):
    club = Club(teacher, [kim, kid], safe=True)
    club.announce("Thursday at four")
    assert "Hill Dwellers: Thursday at four" in notices(kid)
    assert set(club.roles(kid)) == {"teacher", "kim", "kid"}
    table = kim.create(club=club.id)
    assert ids(kid, "/matches?joinable=true") == [table["id"]]
    kid.join(table), say_phrase(kid, table), teacher.say(table, "Hm", 403), kid.get("/players/kim")
    event = club.event([kim, kid], rounds=1)
    event.order("start")
    assert event.play_out(time)["status"] == "finished"
    assert len(kid.get(f"{club.path}/winners")["results"]) == 1
    for path in ("/", "/lobby/", f"{club.path}/", f"{event.path}/", "/accounts/safe-mode/"):
        assert session(kid).get(path).status_code == 200


def test_a_child_has_no_public_profile(kid, pal, al, stranger):
    club = Club(pal, [al])
    pal.post(f"{club.path}/invitations", {"list": "kid"}), club.join(kid)
    pal.resign(start_with_turn_of(kid, pal)), start(kid, pal), kid.create()
    for each in (kid, pal):
        settled = {"mu": 30, "sigma": 1, "games": 9, "opponents": 3, "played_at": timezone.now()}
        Rating.objects.create(user=each.user, game="antsy", **settled)
    lists = [
        *("/matches", "/matches?player=kid", "/matches?player=pal", "/players?q=k"),
        *(f"{club.path}/members", f"{club.path}/leaderboard?game=antsy"),
    ]
    pages = ["/lobby/", "/players/pal/", f"{club.path}/", f"{club.path}/members/"]
    for reader in (al, stranger, pal):
        is_friend, client = reader is pal, session(reader)
        for path in ("", "/ratings/antsy", "/records"):
            answer = client.get(f"/api/v1/players/kid{path}")
            assert (answer.getvalue() and answer.status_code) == (200 if is_friend else 404)
        assert client.get("/players/kid/").status_code == (200 if is_friend else 404)
        for path in lists:
            assert ('"kid"' in json.dumps(reader.get(path))) == is_friend, path
        for path in pages:
            assert ("kid" in client.get(path).text) == is_friend, path
        assert names(reader, "/leaderboards/antsy") == ["pal"]
    blocked = al.put("/me/relations/block/kid")
    assert (blocked["relations"], blocked["ratings"]["antsy"]["games"]) == (["block"], 0)


def test_the_daily_race_is_between_friends(kid, pal, al, stranger):
    own, friends, theirs = (raced(each)["id"] for each in (kid, pal, al))

    def board(reader):
        return {row["player"]["username"] for row in reader.get("/daily-race/board")["leaders"]}

    assert board(al) == board(stranger) == {"pal", "al"}
    assert board(kid) == {"kid", "pal"}
    stranger.get(f"/daily-race/runs/{own}", 404)
    for player, run, status in (
        (al, own, 404),
        (kid, theirs, 404),
        (kid, friends, 201),
        (pal, own, 201),
    ):
        player.post("/daily-race/runs", {"challenge": run}, status)


def test_a_stranger_cannot_write_to_a_child_through_a_name(kid, pal, al):
    left, invited_to = Event(pal, [kid]), Event(pal, name="Later")
    pal.post(f"{invited_to.path}/invitations", {"list": "kid"})
    assert "Later" in session(kid).get("/").text
    kid.post(f"{left.path}/withdraw"), kid.delete("/me/relations/follow/pal")
    pal.call("PATCH", left.path, {"name": "Call me"})
    left.order("disqualify", player="kid")
    al.put(f"{Club(al, name='Call me').path}/bans/kid")
    assert "Call me" not in json.dumps(kid.get("/me/export"))  # which has all their notices
    assert "Later" not in session(kid).get("/").text


def test_a_child_who_plays_on_is_told_of_each_round(kid, pal, al):
    event = Event(pal, [kid, al])
    kid.delete("/me/relations/follow/pal"), event.order("start")
    assert kid.user.notices.filter(log_entry__kind="round").exists()


def test_an_adult_can_follow_a_child_back_without_their_profile(kid, al):
    kid.put("/me/relations/follow/al")
    assert session(al).get("/players/kid/").status_code == 404
    assert 'data-api="PUT /me/relations/follow/{name}"' in session(al).get("/accounts/people/").text
    al.put("/me/relations/follow/kid")
    assert session(al).get("/players/kid/").status_code == 200


def test_what_a_former_friend_renames_is_not_named_to_a_child(kid, pal):
    event, ladder = Event(pal, [kid]), Ladder(pal, [kid])
    event.order("message", text="Welcome")
    assert notices(kid) == ["Cup: The director writes: “Welcome”"]
    assert kid.get("/me/export")["leagues"][0]["name"] == "Ladder"
    kid.delete("/me/relations/follow/pal")
    for path in (event.path, ladder.path):
        assert pal.call("PATCH", path, {"name": "Call me"}).json()["name"] == "Call me"
    for text in (json.dumps(kid.get("/me/export")), session(kid).get("/inbox/").text):
        assert "Welcome" in text
        assert "Call me" not in text


def test_nor_is_it_named_in_a_childs_chat_webhook(time, receiver, kid, pal, al):
    time.now = timezone.now()
    event = Event(pal, [kid, al])
    kid.post("/webhooks", {"url": receiver.url, "format": "slack"}, 201)
    kid.delete("/me/relations/follow/pal"), pal.call("PATCH", event.path, {"name": "Call me"})
    event.order("start"), event.order("cancel")
    for _ in range(6):
        time.passes(seconds=1)
    said = [text for text, _ in lines(receiver)]
    assert not any("Call me" in text for text in said)
    assert "kid: Round 1 of “Tournament” is paired." in said


def test_a_club_that_removed_a_child_is_not_named_to_them(kim, al):
    Club(al, [kim]).remove(kim)
    assert notices(kim) == ["You were removed from the club “Hill Dwellers”."]
    assert notices(make_safe(kim)) == ["You were removed from a club."]


def test_a_strangers_calendar_does_not_open_for_a_child(kid, pal, al, stranger):
    theirs, friends = (Repeating(each, **starting_tomorrow()) for each in (al, pal))
    feeds = [each.view()["calendar"] for each in (theirs, friends)]
    assert [session(kid).get(feed).status_code for feed in feeds] == [404, 200]
    assert session(stranger).get(feeds[0]).status_code == 200


def test_on_a_safe_site_a_clubs_calendar_is_for_its_members(settings, kim, al, client):
    club = Club(al, [kim])
    series = Repeating(al, club=club.id, **starting_tomorrow())
    public = [each.view()["calendar"] for each in (series, Repeating(al, **starting_tomorrow()))]
    settings.SAFE_MODE = True
    own = kim.get(series.path)["calendar"]
    assert [client.get(feed).status_code for feed in (*public, own)] == [404, 404, 200]
    club.leave(kim)
    assert client.get(own).status_code == 404
