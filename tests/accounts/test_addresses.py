"""Several accounts claim one address."""

import json
import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import base_user
from django.core import mail
from django.test import Client

from accounts import addresses
from accounts.models import User
from tests.support.accounts import PASSWORD, can_sign_in, mailed_link, proof, sign_up

pytestmark = pytest.mark.usefixtures("fresh")
ADDRESS = "anna@example.org"


def claim(name, address=ADDRESS):
    """A browser in which that account is signed in, and its link."""
    client, sent = Client(), len(mail.outbox)
    sign_up(client, name, address)
    assert len(mail.outbox) == sent + 1
    return client, mailed_link()


def holder():
    return [each.user.username for each in EmailAddress.objects.filter(verified=True)]


def signs_in_as(login, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": login, "password": password})
    return client.get("/api/v1/me").json().get("username")


def what_a_claimer_sees(way, name, address):
    client, password = Client(), "my-own-secret"
    if way == "as a guest":
        client.post("/api/v1/guests", {"nickname": "Zoë"}, "application/json")
    first = f"{name}@example.net" if way == "by adding" else address
    form = {"username": name, "email": first, "password1": password, "password2": password}
    pages = [client.post("/accounts/signup/", form | {"proof": proof()}, follow=True)]
    if way == "by adding":
        for action in ("action_add", "action_primary"):
            change = {"email": address, action: ""}
            pages.append(client.post("/accounts/email/", change, follow=True))
    pages += [
        client.post("/accounts/email/", {"email": address, "action_send": ""}, follow=True),
        Client().post("/accounts/password/reset/", {"email": address}, follow=True),
        Client().post("/accounts/login/", {"login": address, "password": "wrong"}),
        client.get("/accounts/notices/"),
    ]
    exported = json.loads(client.get("/api/v1/me/export").getvalue())["emails"]
    seen = str([[(page.status_code, page.text) for page in pages], exported])
    assert signs_in_as(address, password) == name
    return re.sub(rf'(?i)value="[\w-]{{16,}}"|{address}|{name}', "", seen)


@pytest.mark.parametrize("has_mail_server", [True, False])
@pytest.mark.parametrize("verified", [True, False])
@pytest.mark.parametrize("way", ["by signing up", "as a guest", "by adding"])
def test_a_claimer_cannot_tell_whether_it_is_taken(settings, way, verified, has_mail_server):
    settings.HAS_NO_MAIL_SERVER = not has_mail_server
    anna, link = claim("Anna")
    if verified:
        anna.post(link)
    taken = what_a_claimer_sees(way, "Mallory1", ADDRESS)
    assert taken == what_a_claimer_sees(way, "Mallory2", "free@example.org")
    assert signs_in_as(ADDRESS) == "Anna"


def test_a_wrong_password_costs_the_same_however_many_claim_it(monkeypatch):
    hashed, costs = [], []
    monkeypatch.setattr(addresses, "make_password", hashed.append)
    monkeypatch.setattr(base_user, "check_password", lambda typed, *_: hashed.append(typed))
    for number in range(5):
        assert not can_sign_in(ADDRESS, "wrong")
        costs.append(len(hashed)), hashed.clear()
        user = User.objects.create_user(f"claimer{number}")
        EmailAddress.objects.create(user=user, email=ADDRESS, verified=number == 1)
    assert costs == [3] * 5


def test_the_owner_gets_in_after_a_stranger_and_neither_gains_the_others_account():
    (mallory, _), (anna, link) = claim("Mallory"), claim("Anna")
    anna.post(link)
    assert holder() == ["Anna"]
    claim("Later")
    assert signs_in_as(ADDRESS) == "Anna"
    assert mallory.get("/api/v1/me").json()["username"] == signs_in_as("Mallory") == "Mallory"
    mail.outbox.clear()
    Client().post("/accounts/password/reset/", {"email": ADDRESS})
    (reset,) = mail.outbox
    assert "your username is Anna" in reset.body


def test_opening_a_strangers_link_does_nothing_and_her_own_asks_her_to_sign_in():
    (_, strangers), (anna, own) = claim("Mallory"), claim("Anna")
    for client, link in [(anna, strangers), (Client(), strangers), (Client(), own)]:
        assert "must be signed in" in client.post(link, follow=True).text
    assert holder() == []
    anna.post(own), anna.post(strangers)
    assert holder() == ["Anna"]


def test_an_address_confirmed_for_a_stranger_by_mistake_can_be_taken_back():
    Client().post(claim("Mallory")[1])
    assert holder() == ["Mallory"]
    anna, link = claim("Anna")
    assert "Another account has confirmed" in anna.get(link).text
    anna.post(link)
    assert holder() == ["Anna"]


def test_asking_again_at_once_sends_nothing_and_says_so():
    anna, _ = claim("Anna")
    again = anna.post("/accounts/email/", {"email": ADDRESS, "action_send": ""}, follow=True)
    assert "Wait a few minutes" in again.text
    assert len(mail.outbox) == 1


def test_a_reset_reaches_an_unverified_owner_and_is_no_flood():
    claim("Anna")
    for number in range(10):
        EmailAddress.objects.create(user=User.objects.create_user(f"m{number}"), email=ADDRESS)
    mail.outbox.clear()
    Client().post("/accounts/password/reset/", {"email": ADDRESS})
    assert len(mail.outbox) == 6
    assert "your username is Anna" in mail.outbox[0].body


def test_a_suspended_player_is_told_so_by_address_too(client):
    claim("Anna")
    User.objects.update(is_active=False)
    answer = client.post("/accounts/login/", {"login": ADDRESS, "password": PASSWORD})
    assert answer.url == "/accounts/inactive/"
    assert client.get("/api/v1/me").status_code == 401


def test_a_session_from_allauths_backend_stays_signed_in(client, al):
    client.force_login(al.user, "allauth.account.auth_backends.AuthenticationBackend")
    assert client.get("/api/v1/me").status_code == 200
