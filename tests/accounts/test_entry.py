"""Registration by invitation, and two-factor sign-in."""

from datetime import timedelta
from time import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client
from django.utils import timezone

from accounts.models import SignupCode, User
from tests.support.accounts import PASSWORD, sign_up

pytestmark = pytest.mark.usefixtures("fresh")


def sign_up_with(code, name="Anna"):
    form = {"username": name, "email": f"{name}@example.org", "code": code}
    form |= {"password1": PASSWORD, "password2": PASSWORD}
    return Client().post("/accounts/signup/", form)


def test_registration_by_invitation(settings, client):
    settings.REGISTRATION = "invite"
    code = SignupCode.objects.create(uses_left=2)
    stale = SignupCode.objects.create(expires_at=timezone.now() - timedelta(seconds=1))
    assert f'value="{code.code}"' in client.get(code.get_absolute_url()).text
    for typed in ("", "wrong", stale.code):
        assert "code" in sign_up_with(typed).context["form"].errors
    sign_up_with(code.code, "not a name")
    sign_up_with(f" {code.code[:8].lower()}-{code.code[8:]} ", "Anna")
    sign_up_with(f"https://ants.example.org{code.get_absolute_url()}", "Ben")
    assert "used up" in sign_up_with(code.code, "Cleo").text
    assert sorted(User.objects.values_list("username", flat=True)) == ["Anna", "Ben"]


def test_two_factor_sign_in(client):
    sign_up(client)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret

    def code(steps_on):
        return format_hotp_value(hotp_value(secret, int(time()) // 30 + steps_on))

    assert client.post("/accounts/2fa/totp/activate/", {"code": code(0)}).status_code == 302
    other = Client()
    challenge = other.post("/accounts/login/", {"login": "anna", "password": PASSWORD}).url
    other.post(challenge, {"code": code(50)})
    assert other.get("/api/v1/me").status_code == 401
    other.post(challenge, {"code": code(1)})
    assert other.get("/api/v1/me").status_code == 200
