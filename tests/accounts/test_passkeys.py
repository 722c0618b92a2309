"""What is not a passkey. tests/browser/test_passkeys.py uses real ones."""

import json

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from accounts.passkeys import MAX_PASSKEYS

ADD, SIGN_IN = "/accounts/2fa/webauthn/add/", "/accounts/2fa/webauthn/login/"
ANSWER = {"clientDataJSON": "e30", "authenticatorData": "AA", "attestationObject": "oA"}
NONSENSE = ["", "{", "7", '"x"', "[1]", '{"a": "\\u0000"}', '{"response": 1}']
NONSENSE.append(json.dumps({"id": "AA", "rawId": "AA", "type": "public-key", "response": ANSWER}))


@pytest.fixture
def adding(al, client):
    al.user.set_password("tunnel-vision")
    al.user.save()
    client.force_login(al.user)
    assert client.get(ADD).url.startswith("/accounts/reauthenticate/")
    client.post("/accounts/reauthenticate/", {"password": "tunnel-vision"})
    assert client.get(ADD).status_code == 200
    return client


def test_nonsense_adds_nothing_and_signs_nobody_in(adding):
    for credential in NONSENSE:
        assert "could not be added" in adding.post(ADD, {"credential": credential}).text
        page = Client().post(SIGN_IN, {"credential": credential}, follow=True)
        assert 'class="note error">' in page.text
        assert page.wsgi_request.user.is_anonymous
    assert not Authenticator.objects.exists()


def test_an_account_has_a_limit(al, adding, monkeypatch):
    for _ in range(MAX_PASSKEYS):
        Authenticator.objects.create(user=al.user, type="webauthn", data={"name": "Key"})
    monkeypatch.setattr("allauth.mfa.webauthn.internal.auth.get_credentials", lambda user: [])
    assert "Remove one first" in adding.post(ADD, {"credential": "[1]"}).text


def test_a_club_behind_one_router_can_sign_in(fresh):
    asked = [Client().post(SIGN_IN, {"credential": "[1]"}).status_code for _ in range(15)]
    assert set(asked) == {302}
