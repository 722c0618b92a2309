"""Exporting and deleting an account."""

import json

import pytest
from django.apps import apps

from accounts.models import User
from games.models import Match
from tests.staff.desk import Desk, stored_in
from tests.support.client import holding, start, start_past_setup, start_with_turn_of
from tests.support.club import Club
from tests.support.devices import signed_in_device
from tests.support.hall import Hall
from tests.support.mail import give_address
from tests.support.series import THURSDAYS

# Each kind of row that names a user: the part of the export that holds it, and whether it stays.
HELD = {
    "ApiToken.user": ("tokens", False),
    "Authenticator.user": (None, False),
    "EmailAddress.user": ("emails", False),
    "AccessToken.user": (None, False),
    "Application.user": ("apps", False),
    "DailyRun.user": ("daily_races", False),
    "DeviceGrant.user": (None, False),
    "Feed.user": (None, False),
    "FeedEvent.user": (None, False),
    "FormerName.user": ("former_names", False),
    "HiddenText.author": (None, False),
    "StaffAction.by": (None, True),
    "StaffAction.subject": ("staff_actions", True),
    "Grant.user": (None, False),
    "IDToken.user": (None, False),
    "RefreshToken.user": (None, False),
    "UserSession.user": ("sessions", False),
    "User.owner": ("bots", True),
    "Webhook.user": ("webhooks", False),
    "Announcement.author": ("club_announcements", False),
    "Candidate.user": ("club_admissions", False),
    "ClubAddress.sender": (None, False),
    "Club.creator": ("clubs_founded", True),
    "Membership.user": ("clubs", False),
    "Entrant.user": (None, True),
    "League.director": ("leagues", True),
    "Placing.user": ("leagues", True),
    "Signup.user": ("leagues", False),
    "LogEntry.subject": ("tournament_messages", True),
    "Tournament.director": ("tournaments_directed", True),
    "Invitation.user": ("matches", False),
    "LogEntry.user": (None, True),
    "Match.creator": ("matches", True),
    "Match.to_move": ("matches", False),
    "Message.author": ("messages", False),
    "Note.user": ("notes", False),
    "Notice.user": ("notices", False),
    "PracticeRun.user": (None, False),
    "PuzzlePlay.user": ("puzzles", False),
    "StoredPuzzle.owner": (None, False),
    "Presence.user": ("presence", False),
    "PushDevice.user": ("push_devices", False),
    "Rating.user": ("profile", True),
    "Relation.other": (None, False),
    "Relation.user": ("relations", False),
    "Report.handled_by": (None, True),
    "Report.reporter": ("reports", True),
    "Report.subject": (None, True),
    "Review.asked_by": (None, False),
    "Seat.user": ("matches", True),
    "Series.creator": ("series_created", True),
    "Vacation.user": ("vacation", False),
}
FIELDS = {
    f"{model.__name__}.{field.name}": field
    for model in apps.get_models()
    for field in model._meta.fields
    if field.related_model is User
}


@pytest.fixture
def busy(time, al, bo, cy, push_service):
    """al has a bit of everything. Returns a finished match and a running one."""
    finished = start_with_turn_of(al, bo, rated=True)
    bo.resign(finished), give_address(al)
    running = start_with_turn_of(al, bo, rated=True)
    al.say(running, "Hello"), bo.say(running, "From bo"), bo.create(invite=["al"]), al.create()
    al.put(f"/matches/{running['id']}/note", {"text": "Mine"})
    bo.put(f"/matches/{running['id']}/note", {"text": "From bo"})
    al.put("/me/relations/mute/cy"), cy.put("/me/relations/follow/al"), al.put("/me/vacation")
    al.post("/me/push", push_service.subscription(), 201)
    al.post("/reports", {"player": "cy", "reason": "spam"}, 201)
    bot = holding(al.post("/me/bots", {"username": "robot"}, 201)["token"])
    bot.put("/me/presence", {"game": "antsy"}), al.get("/events")
    al.post("/me/apps", {"name": "App", "redirect_uris": ["https://app.test/"]}, 201)
    al.post("/daily-race/runs", expect=201)
    al.post("/webhooks", {"url": push_service.url}, 201)
    al.post(f"/leagues/{al.post('/leagues', {'name': 'A', 'game': 'antsy'}, 201)['id']}/join")
    (club := Club(al, [bo])).announce("Hello"), Club(cy, joining="request").join(al)
    al.post(f"{club.path}/invitations", {"list": "a@example.org"})
    al.post(f"/puzzles/{al.get('/puzzles/next')['id']}/give-up")
    al.post("/series", THURSDAYS, 201), Hall(al).order("message", text="Zorblax says hello")
    al.say(running, "Zorblax is rude"), al.user.former_names.create(name="zorblax")
    desk = Desk("warden", "change_user")
    desk.do(al, f"hide message.text:{al.user.messages.latest('pk').pk}")
    signed_in_device(al.user)
    al.prefer(birth_year=1990, time_zone="Asia/Tokyo")
    return finished, running


def test_every_kind_of_row_about_a_user_is_accounted_for():
    assert sorted(FIELDS) == sorted(HELD)


def test_the_export_holds_all_of_mine_and_nothing_of_others(al, busy):
    export = al.get("/me/export")
    assert all(export[part] for part, _ in HELD.values() if part)
    assert {"match": al.view(busy[1]), "history": al.history(busy[1])} in export["matches"]
    assert (export["notes"][0]["text"], export["preferences"]["birth_year"]) == ("Mine", 1990)
    secrets = [
        "From bo",
        Match.objects.get(pk=busy[1]["id"]).seed,
        al.token,
        al.user.password,
        "whsec_",
    ]
    assert not [secret for secret in secrets if secret in json.dumps(export)]


def test_deleting_resigns_and_leaves_histories_whole(al, bo, busy, client):
    finished, running = busy
    history, rating = bo.history(finished), bo.get("/players/bo")["ratings"]["antsy"]
    name = al.post("/me/delete", {"username": " AL "})["username"]
    al.get("/me", 401), bo.get("/players/al", 404)
    assert bo.history(finished) == history
    end = bo.view(running)
    assert {p["username"]: p["place"] for p in end["players"]} == {"bo": 1, name: 2}
    assert bo.get("/players/bo")["ratings"]["antsy"]["games"] == rating["games"] + 1
    assert not Match.objects.filter(ended_at=None).exists()
    bo.post(f"/matches/{running['id']}/rematch", expect=403)
    assert "Account closed" in client.get(f"/players/{name}/").text

    assert not stored_in("Zorblax")
    left = User.objects.get(pk=al.user.pk)
    assert (left.email, left.birth_year, left.time_zone) == ("", None, "")
    for key, field in FIELDS.items():
        assert HELD[key][1] or not field.model.objects.filter(**{field.name: left}).exists(), key


def test_deleting_needs_the_name_and_the_password(al, bo):
    match, _ = start(al, bo)
    al.user.set_password("tunnel-vision"), al.user.save()
    for typed in ({"username": "bo", "password": "tunnel-vision"}, {"username": "al"}):
        al.post("/me/delete", typed, 400)
    assert al.view(match)["status"] == "active"
    al.post("/me/delete", {"username": "al", "password": "tunnel-vision"})


def test_the_others_play_on_without_a_deleted_player(al, bo, cy):
    match, _ = start_past_setup(al, bo, cy)
    race, _ = start(al, bo, cy, game="speedy_ants")
    al.post("/me/delete", {"username": "al"})
    assert [len(bo.view(each)["state"]["left"]) for each in (match, race)] == [1, 1]
    assert bo.view(match)["status"] == "active"
