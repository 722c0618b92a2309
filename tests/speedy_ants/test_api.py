"""Opening, finding and repeating Speedy Ants tables."""

import json

import pytest

from games.actions.live.table import RefereedTable
from games.models import Match
from games.outbound.broadcast import SPECTATOR, match_changed_message
from games.queries.match import load_match
from tests.support.client import Player, start
from tests.support.table import LiveTable

SPEEDY = {"game": "speedy_ants"}


def test_a_full_table_waits_for_everyone_to_be_ready(al, bo):
    match = al.create(**SPEEDY, seats=6, bots=["easy"] * 4, options={"count": " OWN "})
    assert (match["state"], match["turn_seconds"]) == (None, None)
    assert match["options"] == {"count": "own", "pause_ms": 2000, "typing": False}
    match = bo.join(match)
    state = match["state"]
    assert (match["status"], state["phase"], state["ant"]) == ("active", "ready", None)
    assert state["ready"] == [player["seat"] for player in match["players"] if player["is_bot"]]
    assert (sorted(state["anthill"]), state["won"]) == (list(range(1, 40)), [[]] * 6)
    assert "socket" in bo.play(match, [{"do": "move_bug", "to": "dig"}], 400)["detail"]


@pytest.mark.parametrize(
    ("fields", "culprit"),
    [
        ({"seats": 1}, "seats"),
        ({"seats": 7}, "seats"),
        ({"options": {"count": "all"}}, "options.count"),
        ({"options": {"pause_ms": 199}}, "options.pause_ms"),
        ({"options": {"pause_ms": 10_001}}, "options.pause_ms"),
        ({"options": {"first_player": "random"}}, "options.first_player"),
        ({"rated": True, "options": {"count": "own"}}, "rated"),
        ({"rated": True, "options": {"pause_ms": 200}}, "rated"),
        ({"rated": True, "options": {"typing": True}}, "rated"),
        ({"rated": True, "bots": ["easy"]}, "rated"),
    ],
)
def test_a_bad_table_is_refused(al, fields, culprit):
    assert list(al.create(400, **SPEEDY, **fields)["fields"]) == [culprit]
    assert not Match.objects.exists()


def test_the_stack_and_other_peoples_grabs_show_nowhere(al, bo, cy, stranger, client):
    table = LiveTable.racing(al, bo, cy)
    table.grab(al, miss_by=1)

    def everything_seen():
        frames = match_changed_message(load_match(table.id))
        del frames["frames"][str(al.user.pk)]
        page = client.get(f"/matches/{table.id}/").context["page"]["match"]
        paths = ["/matches", *(f"/matches/{table.id}{end}" for end in ("", "/turns", "/states/0"))]
        return json.dumps([frames, page, [v.get(path) for v in (bo, stranger) for path in paths]])

    before, stored = everything_seen(), table.refereed.loaded.match.position
    assert table.row.seed not in before
    assert al.view(table.match)["state"]["card"] == stored["grabs"][0]["card"]
    stored["stack"].reverse()
    stored["grabs"][0]["card"] -= 1
    assert table.race.grabs[0].card == stored["grabs"][0]["card"]
    assert everything_seen() == before


def test_the_snapshot_after_the_last_verdict_has_the_places_whoever_sends_it(al, bo, monkeypatch):
    table, sent, written = LiveTable.racing(al, bo), [], RefereedTable.written

    def catch_up_after_each_write(refereed):
        written(refereed)
        sent.append(match_changed_message(load_match(table.id))["frames"].get(SPECTATOR))

    monkeypatch.setattr(RefereedTable, "written", catch_up_after_each_write)
    table.win(al)
    *earlier, with_the_last_verdict, last = sent
    assert all(json.loads(frame)["match"]["state"]["phase"] != "over" for frame in earlier)
    assert (with_the_last_verdict, json.loads(last)["match"]["status"]) == (None, "finished")


def test_the_host_can_start_with_those_who_came(al, bo, cy):
    match = al.create(**SPEEDY, seats=4)
    path = f"/matches/{match['id']}/start"
    assert "Nobody else" in al.post(path, expect=400)["detail"]
    bo.join(match)
    bo.post(path, expect=403), cy.post(path, expect=403)
    al.post(path, {"bots": ["easy"] * 3}, 400)
    started = al.post(path, {"bots": ["hard"]})
    assert (started["status"], started["seats"]) == ("active", 3)
    assert al.post(path, {"bots": ["hard"]}) == started
    cy.join(match, 409)


def queue(player):
    return player.post("/quick-play", SPEEDY)


def test_quick_play_seats_those_waiting_together_once_arrivals_pause(al, bo, cy):
    table = LiveTable(queue(al), al)
    assert queue(al)["id"] == queue(bo)["id"] == queue(cy)["id"] == table.id
    assert queue(Player("script", is_bot=True))["id"] != table.id
    table.connect(bo), table.connect(cy)
    table.wait(4)
    assert table.row.status == "open"
    table.wait(5)
    assert (table.row.status, table.row.seat_count) == ("active", 3)
    assert queue(Player("di"))["id"] != table.id


def test_quick_play_does_not_seat_anyone_with_someone_who_has_gone(al, bo):
    table = LiveTable(queue(al), al)
    queue(bo)
    table.wait(20)
    match = al.view(table.match)
    assert (match["status"], len(match["players"])) == ("open", 1)
    queue(bo)
    Player("script", is_bot=True).join(match, 403)
    started = al.post(f"/matches/{table.id}/start", {"bots": ["medium"]})
    assert {player["username"] for player in started["players"]} == {"al", "Medium Bot"}


def test_leaving_the_queue(al, bo):
    match = queue(al)
    queue(bo)
    assert [al.resign(match)["status"], bo.resign(match)["status"]] == ["open", "aborted"]


@pytest.mark.parametrize(
    "fields", [{**SPEEDY, "options": {"count": "own"}}, {"turn_seconds": 60, "rated": True}]
)
def test_a_rematch_has_the_same_players_and_settings(al, bo, cy, fields):
    match, _ = start(al, bo, **fields)
    path = f"/matches/{match['id']}/rematch"
    al.post(path, expect=409)
    bo.resign(match)
    cy.post(path, expect=403)
    withdrawn = al.resign(al.post(path))  # which does not block the next offer
    al.post(f"/matches/{withdrawn['id']}/rematch", expect=409)
    offer = bo.post(path)
    assert (offer["status"], al.view(match)["rematch"]) == ("open", offer["id"])
    cy.join(offer, 403)
    again = al.post(path)
    assert (again["id"], again["status"]) == (offer["id"], "active")
    for name in ("game", "options", "rated", "turn_seconds", "seats"):
        assert again[name] == match[name]


def test_practice_keeps_personal_bests(al, bo):
    for index, (reaction, typing) in enumerate([(900, 0), (700, 0), (800, 0), (300, 1)]):
        table = LiveTable(al.post("/practice", {"typing": bool(typing)}, 201))
        table.wait(15 * index)  # each table has its own clock
        table.connect(al)
        table.begin()
        assert table.win(al, reaction=reaction)["turn"] == 20
    al.resign(al.post("/practice", expect=201))

    bests = al.get("/practice")
    assert [run["total_ms"] for run in bests["best"]] == [14_000, 16_000, 18_000]
    assert (bests["runs"], bests["fastest_ms"], bests["latest"]["total_ms"]) == (3, 700, 16_000)
    assert al.get("/practice?typing=true")["fastest_ms"] == 300
    assert bo.get("/practice")["best"] == al.get("/matches?mine=true")["results"] == []
