"""The list of signed-in devices."""

from importlib import import_module

import pytest
from allauth.usersessions.models import UserSession
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import devices
from accounts.models import User
from accounts.tokens import issue_token
from games.actions.pruning import prune
from tests.support.devices import signed_in_device

PASSWORD = "tunnel-vision"
ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/126.0 Mobile Safari/537.36"


@pytest.fixture
def sign_in(al):
    al.user.set_password(PASSWORD)
    al.user.save()

    def with_password(**meta):
        browser = Client(**meta)
        answer = browser.post("/accounts/login/", {"login": "al", "password": PASSWORD})
        assert answer.status_code == 302
        return browser

    return with_password


def is_signed_in(browser):
    return browser.get("/api/v1/me").status_code == 200


def test_one_is_signed_out_and_then_all_the_others(al, bo, sign_in):
    phone = sign_in(REMOTE_ADDR="203.0.113.7", HTTP_USER_AGENT=ANDROID)
    laptop, mine, theirs = sign_in(), sign_in(), signed_in_device(bo.user, "203.0.113.8")
    page = mine.get("/accounts/devices/").text
    assert "Chrome, Android" in page
    assert ("203.0.113.7" in page, "203.0.113.8" in page) == (True, False)
    listed = mine.get("/api/v1/me/sessions").json()["results"]
    assert [each["current"] for each in listed] == [True, False, False]

    bo.delete(f"/me/sessions/{listed[2]['id']}")
    assert is_signed_in(phone)
    al.delete(f"/me/sessions/{listed[2]['id']}")
    assert [*map(is_signed_in, (phone, laptop, mine))] == [False, True, True]
    assert len(mine.delete("/api/v1/me/sessions").json()["results"]) == 1
    assert [*map(is_signed_in, (laptop, mine, theirs))] == [False, True, True]


def test_neither_staff_nor_an_app_sees_an_address(al, client):
    signed_in_device(al.user)
    assert "203.0.113.7" in str(al.get("/me/export"))
    token = issue_token(al.user, "app", scopes=["read", "account"])
    export = client.get("/api/v1/me/export", headers={"Authorization": f"Bearer {token}"})
    assert b"203.0.113.7" not in b"".join(export)
    client.force_login(User.objects.create_superuser("boss", None))
    assert client.get("/admin/usersessions/usersession/").status_code == 404


def test_pages_write_once_an_hour(time, sign_in):
    def writes():
        with CaptureQueriesContext(connection) as queries:
            assert browser.get("/lobby/").status_code == 200
        return sum(not query["sql"].startswith("SELECT") for query in queries)

    browser = sign_in()
    assert writes() == 0
    time.now += devices.SEEN_PRECISION
    assert [writes(), writes()] == [1, 0]
    assert UserSession.objects.get().last_seen_at == time.now


def test_an_address_goes_with_its_session(time, sign_in):
    sign_in().post("/accounts/logout/"), sign_in()
    prune(time.now)
    assert UserSession.objects.count() == 1
    time.passes(days=91)
    prune(time.now)
    assert not UserSession.objects.exists()


def test_past_the_limit_the_oldest_is_signed_out(sign_in, monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    assert [*map(is_signed_in, [sign_in() for _ in range(3)])] == [False, True, True]


def test_a_session_from_before_the_list_works_and_can_be_ended(al, client, settings):
    client.force_login(al.user)
    (guest := Client()).force_login(User.objects.create(username="Zoë#1", is_guest=True))
    key, settings.SECRET_KEY = settings.SECRET_KEY, "as during a restore"
    import_module("accounts.migrations.0006_list_devices").list_devices(apps, None)
    settings.SECRET_KEY = key
    assert (is_signed_in(client), is_signed_in(guest), UserSession.objects.count()) == (1, 1, 1)
    assert [each["address"] for each in al.get("/me/sessions")["results"]] == [None]
    al.delete("/me/sessions")
    assert not is_signed_in(client)


@pytest.mark.parametrize("how", ["one", "all", "password"])
def test_push_ends_in_a_browser_that_is_signed_out_from_another(al, sign_in, push_service, how):
    lost, mine = sign_in(), sign_in()
    for name, browser in {"lost": lost, "mine": mine}.items():
        subscription = push_service.subscription(f"{push_service.url}/{name}")
        browser.post("/api/v1/me/push", subscription, "application/json")
    if how == "password":
        new = dict.fromkeys(("password1", "password2"), "sugar-trail-9")
        mine.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    else:
        first = UserSession.objects.earliest("pk").pk
        mine.delete("/api/v1/me/sessions" + (f"/{first}" if how == "one" else ""))
    assert [each["endpoint"][-4:] for each in al.get("/me/push")["results"]] == ["mine"]
    assert (is_signed_in(lost), is_signed_in(mine)) == (False, True)
