"""What a director can do, and the files that go in and out."""

import csv
from datetime import UTC, datetime

import icalendar

from games.api.directing import ROUTES
from games.models import Rating
from tests.antsy.support.advice import play_on
from tests.support.client import Player
from tests.support.event import Event, club
from tests.support.mail import give_address, text_of
from tests.support.table import LiveTable
from tests.support.workbooks import cells_of

BODIES = {
    "disqualify": {"player": "bo"},
    "correct": {"match": "x", "places": {}},
    "message": {"text": "Hello"},
    "invitations": {"list": "cy"},
    "invitations/preview": {"list": "cy"},
}


def test_only_the_director_directs(al, bo, cy, client):
    event = Event(al, [bo, cy])
    for route in ROUTES:
        bo.post(f"{event.path}/{route}", BODIES.get(route), 403)
    bo.call("PATCH", event.path, {"name": "Mine"}, expect=403)
    client.force_login(bo.user)
    assert {client.get(f"{event.path}/{end}/").status_code for end in ("direct", "invite")} == {404}
    assert event.log() == []


def test_a_pause_holds_the_next_round_while_a_result_is_corrected(time, al, browser):
    event = Event.started(al, club(4), format="knockout")
    first, second = event.tables()
    loser = max(first["players"])
    places = {name.upper(): 1 if name == loser else 5 for name in first["players"]}
    event.order("correct", 400, match=first["match"], places=places)
    event.order("pause"), event.play_round(time), time.passes(days=1)
    event.order("correct", 400, match=first["match"], places={loser: 1})
    event.order("correct", match=first["match"], places=places, reason="<b>Misclick")
    browser.post(f"{event.path}/correct/{second['match']}/", {"seat0": 0, "seat1": 2})
    event.order("resume"), time.passes(seconds=1)
    assert set(event.tables(2)[0]["players"]) == {loser, second["players"][1]}
    assert event.log() == ["round", "paused", "corrected", "corrected", "resumed", "round"]
    assert "“&lt;b&gt;Misclick”" in browser.get(f"{event.path}/?tab=log").text


def test_disqualifying_resigns_and_bars(time, al):
    cheat, *_ = players = club(4)
    event = Event.started(al, players, rounds=3)
    event.play_round(time)
    event.order("disqualify", player="P0", reason="Two accounts")
    event.join(cheat, 403)
    assert cheat.get("/matches?mine=true&status=active")["results"] == []
    last = event.view()["standings"][-1]
    assert (last["username"], last["state"], last["points"]) == ("p0", "disqualified", 1)


def test_cancelling_calls_off_running_matches(al, bo, cy):
    event = Event.started(al, [bo, cy], rated=True)
    assert event.order("cancel", reason="Fire drill")["status"] == "cancelled"
    assert bo.view({"id": event.tables()[0]["match"]})["ended_by"] == "tournament_cancelled"
    assert any("Fire drill" in notice["text"] for notice in bo.get("/notices")["results"])
    event.order("start", 409), event.join(al, 409)


def test_a_message_reaches_entrants_alone_and_stays_text(time, post_office, al, bo, cy):
    give_address(bo)
    event = Event(al, [bo], name="Cup\r\nBcc: x@example.org")
    event.order("message", text="<i>Room 2")
    time.passes(minutes=2)
    (mail,) = post_office.received
    assert (mail["Bcc"], "&lt;i&gt;Room 2" in text_of(mail, "html")) == (None, True)
    assert [len(p.get(f"{event.path}/log")["results"]) for p in (bo, cy)] == [1, 0]


def test_moving_the_start_tells_entrants(time, al, bo, cy):
    event = Event(al, [bo, cy], starts_at="2030-06-03T13:00:00Z")
    al.call("PATCH", event.path, {"starts_at": "2030-06-03T16:00:00+02:00"}, expect=200)
    assert bo.get("/notices")["results"][0]["text"] == "Cup: The director changed the start time."
    time.passes(hours=1)
    assert event.view()["status"] == "open"
    time.passes(hours=1)
    assert event.view()["status"] == "active"


def test_an_event_outlives_its_director(time, al):
    running, waiting = Event.started(al, (players := club(2)), rounds=1), Event(al, players)
    running.order("pause"), al.post("/me/delete", {"username": "al"})
    running.director = waiting.director = players[0]
    assert (running.play_out(time)["status"], waiting.view()["status"]) == ("finished", "cancelled")


def test_standings_export_with_names_as_text(time, al, client):
    event = Event.started(
        al, [Player(name) for name in ("007", "1e5", "bo")], table_size=3, rounds=1
    )
    end = event.play_out(time)
    assert al.get(f"{event.path}/standings")["results"] == end["standings"]
    sheet = client.get(f"/api/v1{event.path}/standings.csv").content.decode("utf-8-sig")
    rows = [(row["username"], row["points"]) for row in csv.DictReader(sheet.splitlines())]
    assert rows == [("'007", "1"), ("'1e5", "0.5"), ("bo", "0")]
    book = cells_of(client.get(f"/api/v1{event.path}/standings.xlsx").content)
    assert book[0] == sheet.splitlines()[0].split(",")
    assert [row[:3] for row in book[1:]] == [[1, "007", 1], [2, "1e5", 0.5], [3, "bo", 0]]


def test_the_calendar_file(time, al, client):
    assert client.get(f"/api/v1{Event(al).path}/calendar.ics").status_code == 404
    text = {"name": "Ants; bees, and Zoë", "description": "Bring\nEND:VEVENT"}
    event = Event(al, starts_at="2030-07-01T19:30", time_zone="Europe/Berlin", **text)
    file = client.get(f"/api/v1{event.path}/calendar.ics").content
    (entry,) = icalendar.Calendar.from_ical(file).events
    assert (entry["summary"], entry.start) == (
        text["name"],
        datetime(2030, 7, 1, 17, 30, tzinfo=UTC),
    )
    assert entry["description"].startswith(text["description"])


def test_a_director_cannot_move_ratings(time, al):
    event = Event.started(al, club(4), rated=True, rounds=1)
    first, second = event.tables()
    play_on(
        al.view({"id": second["match"]}), [event.players[name] for name in second["players"]], 6
    )
    event.order("disqualify", player=first["players"][0]), event.order("end-round")
    time.passes(seconds=1)
    assert (event.view()["status"], Rating.objects.count()) == ("finished", 0)


def test_ending_a_round_early_forfeits_whoever_is_not_ready(time, al):
    event = Event.started(al, club(2), game="speedy_ants", format="knockout")
    (table,) = event.tables()
    LiveTable({"id": table["match"]}, event.players["p1"]).begin()
    event.order("end-round"), time.passes(seconds=5)
    assert event.view()["bracket"][0][0]["winner"] == "p1"


def test_a_short_delay_keeps_check_ins(time, al, bo, cy):
    event = Event(al, [bo, cy], check_in=True, starts_at="2030-06-03T12:10:00Z")
    al.call("PATCH", event.path, {"starts_at": "2030-06-03T12:15:00Z"}, expect=200)
    time.passes(minutes=15)
    assert event.view()["status"] == "active"
