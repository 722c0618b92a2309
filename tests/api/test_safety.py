"""Chat, notes, muting, blocking and reports."""

import pytest

from games.actions.limits import MESSAGES
from games.models import Match, Report
from tests.antsy.support.forms import FORM
from tests.support.client import Player, start, start_with_turn_of


def test_players_and_spectators_chat_apart(al, bo, cy, stranger):
    match, _ = start(al, bo)
    first = al.say(match, "  Good\n luck \u202e<b> ")
    cy.say(match, "al should dig"), bo.say(match, "Thanks"), stranger.say(match, "Hi", 401)
    assert al.heard(match) == bo.heard(match) == ["Good luck <b>", "Thanks"]
    assert cy.heard(match) == stranger.heard(match) == ["al should dig"]
    assert len(al.get(f"/matches/{match['id']}/chat?after={first['id']}")["results"]) == 1


def test_chat_is_limited_in_length_and_rate(time, al, bo):
    match, _ = start(al, bo)
    assert "This one has 501" in al.say(match, "x" * 501, 400)["detail"]
    for bad in (" \u200b ", "a\0", "\ud800", 7):
        al.say(match, bad, 400)
    for _ in range(MESSAGES.most):
        al.say(match, "🐜" * 500)
    assert al.say(match, "again", 429)["retry_after"] == 60
    time.passes(minutes=1)
    al.say(match, "again")


def test_muting_hides_a_player_from_me_alone(al, bo, cy):
    match, _ = start(al, bo, cy)
    al.put("/me/relations/mute/bo"), bo.say(match, "Boo")
    assert (al.heard(match), cy.heard(match)) == ([], ["Boo"])
    al.delete("/me/relations/mute/bo")
    assert al.heard(match) == ["Boo"]


def test_a_note_is_its_writers_alone(al, bo, cy):
    path = f"/matches/{start(al, bo)[0]['id']}/note"
    al.put(path, {"text": " Keep\nthe poison "}), cy.put(path, {"text": "x"}, 403)
    al.put(path, {"text": "x" * 5001}, 400)
    assert [p.get(path)["text"] for p in (al, bo, cy)] == [" Keep\nthe poison ", "", ""]


@pytest.mark.parametrize("blocker", ["al", "bo"])
def test_a_block_refuses_everything_either_way(al, bo, cy, browser, blocker):
    played = start_with_turn_of(al, bo)
    bo.resign(played)
    offered, pending = start_with_turn_of(al, bo), bo.create(invite=["al"])
    bo.resign(offered), bo.post(f"/matches/{offered['id']}/rematch")
    table, shared = bo.create(), cy.create(seats=3)
    bo.join(shared), al.put("/me/relations/follow/bo")
    races = [bo.post("/quick-play", {"game": game}) for game in ("antsy", "speedy_ants")]

    al.put("/me/relations/block/bo") if blocker == "al" else bo.put("/me/relations/block/al")
    assert (al.view(pending)["status"], al.get("/me/relations/follow")["results"]) == (
        "aborted",
        [],
    )
    matches = Match.objects.count()
    assert al.create(403, invite=["bo"])["detail"] == "You cannot play with bo."
    assert "You cannot play with bo." in browser.post("/matches/new/", FORM | {"invite": "bo"}).text
    race = {"seats": 2, "count": "own", "pause_ms": 2000, "invite": "bo"}
    assert "You cannot play with bo." in browser.post("/speedy-ants/new/", race).text
    for match in (played, offered):
        al.post(f"/matches/{match['id']}/rematch", expect=403)
    al.join(table, 403), al.join(shared, 403), al.say(played, "Hello", 403)
    al.put("/me/relations/follow/bo", expect=403)
    assert browser.get("/lobby/").context["open_tables"] == []
    assert Match.objects.count() == matches
    for waiting in races:
        assert al.post("/quick-play", {"game": waiting["game"]})["id"] != waiting["id"]


def test_a_blocked_spectator_cannot_chat_at_my_match(al, bo, cy):
    match, _ = start(al, bo)
    al.put("/me/relations/block/cy")
    cy.say(match, "Boo", 403), Player("dee").say(match, "Hello")


def test_a_report_quotes_only_a_message_that_the_reporter_could_read(al, bo, cy):
    match, _ = start(al, bo)
    about = {"player": "BO", "reason": "Abuse", "message": bo.say(match, "Rude")["id"]}
    cy.post("/reports", about, 404), bo.post("/reports", about, 400)
    assert al.post("/reports", about, 201)["match"] == match["id"]
    assert Report.objects.get().quote == "Rude"


def test_a_block_takes_the_blocker_from_another_players_table(al, bo, cy):
    match = al.create(seats=3, invite=["bo"])
    cy.join(match), al.say(match, "Welcome"), cy.put("/me/relations/block/bo")
    now = al.view(match)
    assert ([p["username"] for p in now["players"]], len(now["invited"])) == (["al"], 1)
    bo.join(match)
    assert bo.heard(match) == []
    al.put("/me/relations/block/bo")
    now = al.view(match)
    assert (len(now["players"]), now["invited"], now["seats"]) == (1, [], 2)
