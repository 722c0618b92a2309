"""Against a local receiver that decrypts each message."""

import json

import pytest
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from tests.support.client import start_with_turn_of
from tests.support.push import running_push_service


@pytest.fixture
def pushes(time, push_service, al):
    al.post("/me/push", push_service.subscription(), 201)
    return push_service.received


def test_a_turn_is_pushed_encrypted_and_signed(time, push_service, pushes, al, bo):
    match = start_with_turn_of(al, bo)
    time.passes(seconds=5), time.passes(hours=1)
    said = {"title": "Antsite", "body": "It is your turn against bo."}
    assert pushes == [{**said, "path": f"/matches/{match['id']}/", "tag": match["id"]}]
    signature = push_service.requests[0]["Authorization"]
    assert Vapid.verify(signature)
    assert signature.endswith(f"k={al.get('/me/push')['public_key']}")
    assert json.loads(urlsafe_base64_decode(signature.split(".")[1]))["aud"] == push_service.url


def test_several_share_one_push_and_seen_ones_get_none(time, pushes, al, bo):
    tables = [bo.create(invite=["al"]) for _ in range(3)]
    al.post("/notices/read", {"match": tables[0]["id"]})
    time.passes(seconds=5)
    (push,) = pushes
    assert (push["title"], push["path"]) == ("Antsite: 2 notices", "/inbox/")


def test_quiet_hours_hold_a_push(time, pushes, al, bo):
    al.prefer(quiet_from="11:00", quiet_until="14:00")
    bo.create(invite=["al"])
    time.passes(minutes=119)
    assert not pushes
    time.passes(minutes=1)
    assert len(pushes) == 1


@pytest.mark.parametrize(
    ("status", "later"), [(503, 1), (307, 1), (429, 1), (401, 0), (403, 0), (404, 0), (410, 0)]
)
def test_a_failure_is_retried_unless_the_device_is_gone(
    time, push_service, pushes, al, bo, status, later
):
    push_service.status = status
    bo.create(invite=["al"])
    time.passes(seconds=5)
    assert len(push_service.requests) == 1
    push_service.status = 201
    time.passes(minutes=1)
    assert len(pushes) == len(al.get("/me/push")["results"]) == later


@pytest.mark.parametrize("status", [400, 413])
def test_a_refused_message_is_not_repeated(time, push_service, pushes, al, bo, status):
    push_service.status = status
    bo.create(invite=["al"])
    time.passes(seconds=5), time.passes(hours=1)
    assert len(push_service.requests) == len(al.get("/me/push")["results"]) == 1


def test_failures_end(time, push_service, pushes, al, bo):
    push_service.status = 500
    bo.create(invite=["al"])
    for _ in range(13):
        time.passes(minutes=10)
    assert len(push_service.requests) == 11


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("3600", 3600), ("Mon, 03 Jun 2030 13:00:05 GMT", 3600), ("9" * 400, 86400), ("soon", 2)],
    ids=["seconds", "date", "endless", "nonsense"],
)
def test_retry_after_is_kept(time, push_service, pushes, al, bo, header, seconds):
    push_service.status, push_service.retry_after = 429, header
    bo.create(invite=["al"])
    time.passes(seconds=5)
    push_service.status = 201
    time.passes(seconds=seconds - 1)
    assert not pushes
    time.passes(seconds=1)
    assert len(pushes) == 1


def test_a_throttled_device_gets_all_later_and_the_other_rings_once(time, pushes, al, bo):
    with running_push_service() as busy:
        al.post("/me/push", busy.subscription(), 201)
        busy.status, busy.retry_after = 429, "600"
        for _ in range(2):
            bo.create(invite=["al"]), time.passes(seconds=5)
        assert (len(pushes), len(busy.requests)) == (2, 1)
        busy.status = 201
        time.passes(minutes=10), time.passes(hours=1)
    assert (len(pushes), [push["title"] for push in busy.received]) == (2, ["Antsite: 2 notices"])


@pytest.mark.once
@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("Ants <Club@example.org>", "http://localhost:8000", "club@example.org"),
        ("ants@localhost", "https://ants.example.org:8443", "antsite@ants.example.org"),
        ("Antsite <antsite@127.0.0.1>", "http://127.0.0.1:8000", "antsite@example.com"),
        ("ants@pi.local", "https://ants.home.arpa", "antsite@example.com"),
        ("Ants", "https://[::1]", "antsite@example.com"),
    ],
)
def test_the_contact_has_a_public_domain_and_a_signature_is_reused(
    time, settings, push_service, pushes, al, bo, sender, site, contact
):
    settings.DEFAULT_FROM_EMAIL, settings.SITE_URL = sender, site
    for _ in range(3):
        bo.create(invite=["al"]), time.passes(seconds=5)
    signatures = [request["Authorization"] for request in push_service.requests]
    claims = json.loads(urlsafe_base64_decode(signatures[0].split(".")[1]))
    assert claims["sub"] == f"mailto:{contact}"
    assert len(set(signatures)) < len(signatures)


def test_an_endpoint_is_checked_again_on_sending(time, settings, push_service, pushes, al, bo):
    settings.OUTBOUND_ALLOW = []
    bo.create(invite=["al"])
    time.passes(seconds=5)
    assert (push_service.requests, al.get("/me/push")["results"]) == ([], [])


def test_subscribing(settings, push_service, al, bo):
    for number in range(7):
        device = al.post("/me/push", push_service.subscription(f"{push_service.url}/{number}"), 201)
    bo.delete(f"/me/push/{device['id']}")
    assert len(al.get("/me/push")["results"]) == 5
    assert len(al.delete(f"/me/push/{device['id']}")["results"]) == 4

    bad_keys = push_service.subscription() | {"keys": {"p256dh": "AAAA", "auth": "é"}}
    assert list(al.post("/me/push", bad_keys, 400)["fields"]) == ["keys"]
    settings.OUTBOUND_ALLOW = []
    local = push_service.subscription(push_service.url.replace("http", "https"))
    assert "public internet" in al.post("/me/push", local, 400)["detail"]


def test_signing_out_removes_that_browsers_subscription(push_service, browser, al):
    al.post("/me/push", push_service.subscription(f"{push_service.url}/phone"), 201)
    browser.post("/api/v1/me/push", push_service.subscription(), "application/json")
    browser.post("/accounts/logout/")
    assert [device["endpoint"][-5:] for device in al.get("/me/push")["results"]] == ["phone"]
