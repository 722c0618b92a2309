"""How trust is earned, given and taken away."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from accounts.models import SignupCode, User
from games import tasks
from games.actions.players.trust import withdraw_trust
from games.models import Match, Message
from games.queries.trust import FEWEST_TURNS
from tests.support.accounts import PASSWORD, mailed_link, sign_up
from tests.support.client import Player, start_past_setup
from tests.support.event import Event
from tests.support.mail import give_address


def is_trusted(name="new"):
    tasks.grant_trust()
    return User.objects.get(username=name).is_trusted


def finish_a_match(player, rival, turns=FEWEST_TURNS):
    match, _ = start_past_setup(player, rival)
    rival.resign(match)
    Match.objects.filter(pk=match["id"]).update(turn=turns)


def test_a_verified_address_needs_an_hour_too(new, time):
    give_address(new)
    time.now += timedelta(minutes=59)
    assert not is_trusted()
    assert new.get("/me/trust")["by_address"] == {
        "not_before": "2030-06-03T13:00:00.000Z",
        "verified": True,
    }
    time.now += timedelta(minutes=1)
    assert new.get("/me/trust") == {"trusted": True, "by_address": None, "by_play": None}


def test_verifying_later_counts_at_once(client, time):
    sign_up(client)
    User.objects.update(date_joined=time.now - timedelta(days=30))
    assert not is_trusted("Anna")
    client.post(mailed_link())
    assert User.objects.get().is_trusted


def test_play_needs_a_day_and_three_real_matches(new, al, time):
    for turns in (FEWEST_TURNS, FEWEST_TURNS, FEWEST_TURNS - 1):
        finish_a_match(new, al, turns)
    time.now += timedelta(days=1)
    assert (is_trusted(), new.get("/me/trust")["by_play"]["matches"]) == (False, 2)
    finish_a_match(new, al)
    time.now -= timedelta(seconds=1)
    assert not is_trusted()
    time.now += timedelta(seconds=1)
    assert is_trusted()


def test_a_guest_with_no_proof_of_work_earns_nothing(al, time):
    guest = Player("guest", trust="unchecked", date_joined=time.now - timedelta(days=2))
    for _ in range(3):
        finish_a_match(guest, al)
    assert not is_trusted("guest")


def test_a_bot_has_its_owners_trust_and_earns_none(new, al, time):
    for owner in (new, al):
        owner.post("/me/bots", {"username": f"{owner.name}_bot"}, 201)
    assert (is_trusted("new_bot"), is_trusted("al_bot")) == (False, True)
    give_address(new)
    time.now += timedelta(hours=1)
    assert is_trusted("new_bot")
    withdraw_trust(al.user)
    assert not is_trusted("al_bot")


def test_what_staff_withdrew_cannot_be_earned_back(new, time, client, post_office):
    give_address(new), withdraw_trust(new.user)
    time.now += timedelta(days=30)
    assert not is_trusted()
    client.force_login(new.user)
    assert "Staff have decided" in client.get("/newcomers/").text
    sent = new.post(f"{Event(new).path}/invitations", {"list": "someone@example.org"})
    assert [row["mailed"] for row in sent["results"]] == [False]


def test_a_code_releases_what_a_guest_had_said(client, al):
    client.post("/api/v1/guests", {"nickname": "Zoë"}, "application/json")
    path = f"/api/v1/matches/{al.create()['id']}"
    client.post(f"{path}/join", {}, "application/json")
    client.post(f"{path}/chat", {"text": "Hello"}, "application/json")
    assert Message.objects.get().is_held
    form = {"username": "Zoe", "email": "z@example.org", "code": SignupCode.objects.create().code}
    client.post("/accounts/signup/", form | {"password1": PASSWORD, "password2": PASSWORD})
    assert not Message.objects.get().is_held


def test_the_hosts_command(new, monkeypatch):
    monkeypatch.setattr("antsite.management.commands.trust.prepare_database", lambda: None)
    with pytest.raises(CommandError, match="No player is called “nobody”"):
        call_command("trust", "new", "nobody")
    assert not is_trusted()
    call_command("trust", "NEW")
    assert is_trusted()


def test_a_host_can_trust_everybody(new, client, settings):
    settings.HOLD_NEWCOMERS = False
    sign_up(client)
    assert User.objects.get(username="Anna").is_trusted
    assert is_trusted()


def test_the_page_offers_only_ways_that_work_here(new, client, settings):
    client.force_login(new.user)
    page = client.get("/newcomers/").text
    assert "You have finished 0 of 3." in page
    assert "Verify your address" not in page
    settings.HAS_NO_MAIL_SERVER = False
    assert "Yours is not verified yet." in client.get("/newcomers/").text
