"""Hidden text is in no table but the log's, and comes back as it was."""

import json

from games.actions.staff import hiding
from games.models import HiddenText, Message, StaffAction, Tournament
from games.queries.texts import SOURCES
from tests.staff.desk import report, stored_in
from tests.support.client import start
from tests.support.club import Club, notices
from tests.support.hall import Hall, in_order
from tests.support.mail import give_address, text_of
from tests.support.series import Repeating

WORDS = {"name": "Zorblax", "description": "Buy Zorblax"}
LISTS = ("/tournaments", "/clubs", "/leagues", "/series")


def all_text():
    return {key: sorted(each.rows.values_list("pk", each.field)) for key, each in SOURCES.items()}


def test_clearing_a_spammer_and_undoing_it(
    time, desk, al, bo, cy, stranger, post_office, push_service, receiver
):
    give_address(al), al.post("/me/push", push_service.subscription(), 201)
    club, match = Club(bo, [al], **WORDS), start(al, bo)[0]
    bo.say(match, "Zorblax"), al.say(match, "No thanks")
    al.post("/webhooks", {"url": receiver.url, "format": "slack"}, 201)
    bo.post("/webhooks", {"url": receiver.url, "club": club.id}, 201)
    league = bo.post("/leagues", {"game": "antsy", **WORDS}, 201)["id"]
    al.post(f"/leagues/{league}/join"), cy.post(f"/leagues/{league}/join")
    bo.post(f"/leagues/{league}/start")
    Repeating(bo, **WORDS), Hall(bo, ["Zorblax", "Zorblax 2"]), club.announce("Zorblax")
    event = club.event([al, cy], **WORDS)
    (
        event.order("message", text="Zorblax"),
        event.order("disqualify", player="cy", reason="Zorblax"),
    )
    bo.post("/me/apps", {"name": "Zorblax", "redirect_uris": ["https://app.test/"]}, 201)
    before = all_text()
    assert stored_in("Zorblax") == {each.model.__name__ for each in SOURCES.values()}

    desk.do(report(al, club=club.id), "clear")
    time.passes(seconds=1), time.passes(minutes=3)
    assert stored_in("Zorblax") == set()
    assert all([receiver.requests, push_service.received, post_office.received])
    sent = [receiver.requests, push_service.received, list(map(text_of, post_office.received))]
    assert "Zorblax" not in repr(sent) + json.dumps(al.get("/me/export"))
    assert [stranger.get(path)["results"] for path in LISTS] == [[]] * 4
    assert al.heard(match) == ["No thanks"]
    assert "Staff have hidden everything that you wrote." in notices(bo)
    line = StaffAction.objects.get().pk
    assert "Buy Zorblax" in desk.client.get(f"/admin/games/staffaction/{line}/change/").text

    desk.undo(bo, "clear"), time.passes(seconds=1)
    assert all_text() == before
    assert not HiddenText.objects.exists()
    assert all(stranger.get(path)["results"] for path in LISTS)
    desk.undo(bo, "clear", 400)


def test_a_large_clearing_goes_in_batches_and_can_be_undone_midway(time, desk, al, bo, monkeypatch):
    monkeypatch.setattr(hiding, "BATCHES_A_REQUEST", 1)
    spam = {"match_id": start(al, bo)[0]["id"], "author": bo.user, "room": "players"}
    Message.objects.bulk_create(Message(text=f"Spam {n}", at=time.now, **spam) for n in range(450))
    left = Message.objects.filter(text__startswith="Spam")
    desk.do(bo, "clear"), desk.do(bo, "clear", 400)
    assert left.count() == 250
    desk.undo(bo, "clear"), time.passes(seconds=1)
    assert left.count() == 450
    desk.do(bo, "clear", also_suspend="on"), time.passes(seconds=1)
    assert left.count() == 0
    assert not StaffAction.objects.filter(is_working=True)
    bo.get("/me", 401)


def test_a_series_name_leaves_its_events_and_returns_to_those_made_since(time, desk, al, bo):
    series = Repeating(bo, **WORDS)
    filed = report(al, tournament=series.first["tournament"])
    for field in WORDS:
        desk.do(filed, f"hide series.{field}:{series.id}")
    desk.do(filed, f"hide series.name:{series.id}", 400), time.passes(days=4)
    assert stored_in("Zorblax") == set()
    for action in StaffAction.objects.all():
        desk.do(filed, f"undo {action.pk}")
    made = sorted(Tournament.objects.values_list("name", "description"))
    assert made == [("Zorblax #1", "Buy Zorblax"), ("Zorblax #2", "Buy Zorblax")]


def test_an_entrants_name_leaves_a_series_points_which_still_add_up(time, desk, al, bo):
    series = Repeating(bo, in_person=True, rounds=1, days_ahead=14)
    for date in ("2030-06-06", "2030-06-13"):
        event = series.event(date)
        for name in ("Ada", "Zorblax"):
            event.order("entrants", 201, name=name)
        event.order("start")
        event.order("results", round=1, table=1, places=in_order(event.tables()[0]))
        time.passes(seconds=1)

    def points():
        return [(r["username"], r["points"]) for r in al.get(f"{series.path}/standings")["results"]]

    assert points() == [("Ada", 20), ("Zorblax", 16)]
    filed = report(al, tournament=event.id)
    desk.do(filed, desk.buttons(filed, "hide")[3])
    assert stored_in("Zorblax") == set()
    assert [(name[:7], total) for name, total in points()] == [("Ada", 20), ("[hidden", 16)]
    desk.undo(filed, "hide")
    assert points() == [("Ada", 20), ("Zorblax", 16)]


def test_undoing_leaves_what_was_rewritten_or_hidden_since(desk, bo):
    club = Club(bo, name="First")
    hide = f"hide club.name:{club.id}"
    desk.do(bo, hide), bo.call("PATCH", club.path, {"name": "Second"}, expect=200)
    first = StaffAction.objects.get().pk
    desk.do(bo, hide), desk.do(bo, f"undo {first}")
    assert bo.get(club.path)["name"] == "[hidden]"
    bo.call("PATCH", club.path, {"name": "Third"}, expect=200), desk.undo(bo, "hide")
    assert bo.get(club.path)["name"] == "Third"


def test_deleting_an_account_erases_its_hidden_text_and_old_name(desk, al, bo):
    bo.say(start(al, bo)[0], "Zorblax")
    desk.do(bo, "clear"), desk.do(bo, "rename", name="Kind")
    assert len(bo.get("/me/export")["staff_actions"]) == 2
    bo.post("/me/delete", {"username": "Kind"})
    assert not HiddenText.objects.exists()
    assert not bo.user.former_names.exists()
    assert StaffAction.objects.get(kind="rename").facts == {}
    desk.undo(bo, "rename", 400)
