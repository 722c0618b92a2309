"""Renaming, muting and suspending, and what the player is told."""

import json

import pytest
from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail

from accounts.models import User
from games.actions.players.safe_mode import turn_on
from games.core.phrases import PHRASES
from games.models import StaffAction
from tests.staff.desk import report, stored_in
from tests.support.client import Player, holding, start, start_with_turn_of
from tests.support.club import Club, notices
from tests.support.event import Event
from tests.support.hall import Hall
from tests.support.mail import give_address, text_of
from tests.support.series import THURSDAYS
from tests.support.table import LiveTable

PASSWORD = "tunnel-vision"


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password}, follow=True)


def test_an_old_name_is_gone_and_can_come_back(time, desk, al, cy, client, post_office):
    rude = Player("Zorblax", password=PASSWORD)
    event = Event.started(cy, [al, rude], rounds=1)
    played = event.tables()[0]["match"]
    event.play_out(time)
    match, race = start_with_turn_of(al, rude), LiveTable.racing(al, rude)
    rude.say(match, "Hi"), give_address(rude, verified=False)
    send_mail("Verify", "Zorblax gave this address", None, ["Zorblax@example.org"])
    filed = report(al, player="zorblax", reason="name")
    desk.do(filed, "rename", was="Zorblax"), desk.do(filed, "rename", 400, was="Zorblax")
    name = rude.get("/me")["username"]
    assert name.startswith("Player")
    assert stored_in("Zorblax") == {"User", "EmailAddress"}
    paths = ["/me/export", event.path, f"/matches/{played}/record", f"/matches/{match['id']}/chat"]
    for path in paths:
        seen = json.dumps(al.get(path))
        assert name in seen
        assert "Zorblax" not in seen
    assert al.view(match)["version"] > match["version"]
    race.wait(100)
    assert name in json.dumps(al.view(race.match))
    assert f"Staff have changed your name. It is now {name}." in notices(rude)

    al.get("/players/Zorblax", 404)
    with pytest.raises(ValidationError, match="taken"):
        Player("zorblax")
    assert not sign_in(client, "Zorblax", "wrong").context["user"].is_authenticated
    assert sign_in(client, " zorblax").context["user"] == rude.user
    desk.undo(filed, "rename")
    assert rude.get("/me")["username"] == "Zorblax"
    assert not rude.user.former_names.exists()


def test_renames_are_undone_in_order_and_a_guest_stays_one(desk):
    guest = User.objects.create(username="Zorblax#0001", is_guest=True)
    desk.do(guest, "rename"), desk.do(guest, "rename", name="Zoë")
    assert User.objects.get(pk=guest.pk).username.startswith("Zoë#")
    first = StaffAction.objects.earliest("pk").pk
    (
        desk.do(guest, f"undo {first}", 400),
        desk.undo(guest, "rename"),
        desk.do(guest, f"undo {first}"),
    )
    assert User.objects.get(pk=guest.pk).username == "Zorblax#0001"


def test_a_mute_refuses_all_text_until_it_ends(time, desk, al, bo):
    bot = holding(bo.post("/me/bots", {"username": "robot"}, 201)["token"])
    match, club, hall = start_with_turn_of(bo, al), Club(bo), Hall(bo)
    bo.prefer(notices={"staff": {"inbox": False}}, time_zone="Asia/Tokyo")
    desk.do(bo, "mute", hours=1, reason="Be kind"), desk.do(bo, "mute", 400)
    assert "until 3 Jun 2030, 22:00 JST" in bo.say(match, "Hi", 403)["detail"]
    assert any("22:00 JST" in each and "“Be kind”" in each for each in notices(bo))
    club.announce("Hi", 403), hall.add("Ada", 403), hall.order("message", 403, text="Hi")
    bo.call("PATCH", club.path, {"name": "New"}, expect=403), bot.say(bot.create(), "Hi", 403)
    bo.post("/clubs", {"name": "A"}, 403), bo.post("/series", THURSDAYS, 403)
    bo.post("/me/bots", {"username": "other"}, 403)
    bo.post(f"/matches/{match['id']}/chat", {"phrase": next(iter(PHRASES))}, 403)
    for path in ("/tournaments", "/leagues"):
        bo.post(path, {"name": "A", "game": "antsy"}, 403)
    bo.idle(match), hall.order("cancel"), report(bo, player="al")
    time.passes(hours=1), bo.say(match, "Back")
    desk.do(bo, "mute"), bo.say(match, "Hi", 403), desk.undo(bo, "mute"), bo.say(match, "Sorry")


def test_a_suspended_player_is_told_why_on_every_channel(time, desk, al, client, post_office):
    bo = Player("bo", password=PASSWORD)
    give_address(bo), client.force_login(bo.user), start_with_turn_of(bo, al)
    desk.do(bo, "suspend", reason="<Spam>"), desk.do(bo, "suspend", 400)
    time.passes(minutes=3)
    (mail,) = post_office.received
    assert "suspended your account. Their reason: “<Spam>”" in text_of(mail)
    assert "your turn" not in text_of(mail)
    assert "warden" not in text_of(mail)
    assert "<Spam>" in bo.get("/me", 401)["detail"]
    assert "See why" in client.get("/lobby/").text
    assert "&lt;Spam&gt;" in client.get("/accounts/inactive/").text
    client.logout()
    assert "Spam" not in sign_in(client, "bo", "wrong").text
    assert "&lt;Spam&gt;" in sign_in(client, "bo").text
    assert "Spam" not in client.get("/accounts/inactive/").text


def test_lifting_a_suspension_frees_the_bots_that_it_took_along(desk, bo):
    good, bad = (holding(bo.post("/me/bots", {"username": n}, 201)["token"]) for n in "xy")
    desk.do(User.objects.get(username="y"), "suspend"), desk.do(bo, "suspend"), good.get("/me", 401)
    desk.do(bo, "lift"), desk.do(bo, "lift", 400), good.get("/me"), bad.get("/me", 401)
    assert "To your bot y: Staff have suspended your account." in notices(bo)


def test_trust_is_granted_and_withdrawn(desk):
    new = Player("new", trust="new")
    steps = [("distrust", "withdrawn"), (None, "new"), ("trust", "trusted")]
    for verb, trust in steps:
        desk.do(new, verb) if verb else desk.undo(new, "distrust")
        assert User.objects.get(pk=new.user.pk).trust == trust
    assert new.inbox() == ["staff"] * 3


def test_a_guest_who_signed_up_meanwhile_can_earn_trust_after_an_undo(desk, settings):
    settings.HOLD_NEWCOMERS = True
    guest = User.objects.create(username="Zoë#0001", is_guest=True, trust="unchecked")
    desk.do(guest, "distrust")
    User.objects.filter(pk=guest.pk).update(username="zoe", is_guest=False)
    desk.undo(guest, "distrust")
    assert User.objects.get(pk=guest.pk).trust == "new"


def test_what_the_lists_do_is_logged_too(desk, al, bo):
    match, event, club = start(al, bo)[0], Event(bo), Club(bo)
    done = [("match", "annul", match["id"]), ("tournament", "cancel", event.id)]
    for page, action, key in (*done, ("club", "hide_text", club.id), ("club", "close", club.id)):
        form = {"action": action, "_selected_action": key, "confirmed": "yes"}
        desk.client.post(f"/admin/games/{page}/", form)
    log = StaffAction.objects.filter(by=desk.user).order_by("pk")
    assert [each.kind for each in log] == ["annul", "close", "hide", "close"]
    assert bo.inbox().count("staff") == 3
    assert "Staff have closed a club that you answer for." in notices(bo)
    form = {"action": "undo", "_selected_action": [each.pk for each in log]}
    page = desk.client.post("/admin/games/staffaction/", form, follow=True).text
    assert (page.count("cannot be undone"), "Done for 1." in page) == (3, True)


def test_appointing_an_owner_and_removing_a_factor_are_logged_and_told(al, bo, client):
    client.force_login(User.objects.create_superuser("boss", None))
    form = {"action": "appoint_owner", "_selected_action": Club(al, [bo]).id}
    assert "not suspended" in client.post("/admin/games/club/", form, follow=True).text
    User.objects.filter(pk=al.user.pk).update(is_active=False)
    client.post("/admin/games/club/", form)
    one, other = (
        Authenticator.objects.create(user=bo.user, type="webauthn", data={"name": "A"})
        for _ in "12"
    )
    client.post(f"/admin/mfa/authenticator/{one.pk}/delete/", {"post": "yes"})
    form = {"action": "delete_selected", "_selected_action": other.pk, "post": "yes"}
    client.post("/admin/mfa/authenticator/", form)
    log = bo.user.staff_actions.order_by("pk")
    assert [each.kind for each in log] == ["appoint", "factor", "factor"]
    assert notices(bo).count("Staff have removed a passkey or second factor of yours.") == 2
    assert not Authenticator.objects.exists()


def test_staff_turn_safe_mode_off_for_a_lost_password(time, desk, al):
    child = Player("child", password=PASSWORD)
    turn_on(child.user, time.now)
    form = {"action": "unlock", "_selected_action": [child.user.pk, al.user.pk], "confirmed": "yes"}
    assert (
        "“al”: They have no safe"
        in desk.client.post("/admin/accounts/user/", form, follow=True).text
    )
    assert not User.objects.get(pk=child.user.pk).is_safe
    assert (notices(child), notices(al)) == (["Staff have turned your safe mode off."], [])
