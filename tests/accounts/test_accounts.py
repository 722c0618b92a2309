import pytest
from django.core import mail
from django.db import IntegrityError
from django.test import Client

from accounts.models import ApiToken, User
from tests.support.accounts import PASSWORD, can_sign_in, mailed_link, sign_up
from tests.support.client import Player

pytestmark = pytest.mark.usefixtures("fresh")


def test_signing_up_signs_in_at_once_and_the_mail_verifies(client):
    assert "Play a bot" in sign_up(client).text
    address = User.objects.get().emailaddress_set
    assert not address.get().verified
    client.post(mailed_link())
    assert address.get().verified


@pytest.mark.parametrize("login", ["Anna", " anna ", "ANNA@Example.org "])
def test_signing_in_forgives_case_and_spaces(client, login):
    sign_up(client, " Anna ")
    assert can_sign_in(login)
    assert not can_sign_in(login, "wrong")


@pytest.mark.parametrize(
    "name",
    [
        "anna",
        "\u0410nna",
        "\uff21nna2",
        "An\u200bna",
        "Anna\u200d",
        "\u212aim",
        "Easy Bot",
        "<b>",
        "-x",
        "a" * 31,
    ],
)
def test_taken_and_look_alike_names_are_refused(client, name):
    sign_up(Client())
    assert "username" in sign_up(client, name, "other@example.org").context["form"].errors
    assert User.objects.count() == 1


def test_the_database_itself_ignores_case():
    User.objects.create(username="Anna")
    with pytest.raises(IntegrityError):
        User.objects.create(username="aNNA")


def test_an_overlong_email_address_is_refused(client):
    assert "email" in sign_up(client, "Bo", "a" * 260 + "@example.org").context["form"].errors


@pytest.mark.parametrize("target", ["http://evil.test/", "//evil.test", "http://["])
def test_signing_in_never_leads_to_another_site(client, settings, target):
    sign_up(Client())
    settings.ALLOWED_HOSTS = ["*"]
    form = {"login": "Anna", "password": PASSWORD, "next": target}
    assert client.post("/accounts/login/", form).url == "/matches/"


def test_resetting_the_password_by_a_link_that_ignores_the_host_header(client, settings):
    sign_up(Client())
    settings.ALLOWED_HOSTS = ["*"]
    client.post(
        "/accounts/password/reset/", {"email": "anna@example.org"}, headers={"host": "evil.test"}
    )
    assert "evil" not in mail.outbox[-1].message().as_string()
    form_url = client.get(mailed_link()).url
    client.post(form_url, {"password1": "another-hill", "password2": "another-hill"})
    assert can_sign_in(password="another-hill")
    assert not can_sign_in()


def test_changing_the_password(client):
    sign_up(client)
    form = {"oldpassword": PASSWORD, "password1": "another-hill", "password2": "another-hill"}
    client.post("/accounts/password/change/", form)
    assert can_sign_in(password="another-hill")


def test_guessing_is_throttled_whatever_the_case_or_host(client, settings):
    sign_up(client)
    settings.ALLOWED_HOSTS = ["*"]
    for guess, login in enumerate(["anna", "ANNA", " Anna", "aNna", "annA"]):
        assert not can_sign_in(login, f"guess {guess}", host=f"host{guess}.test")
    assert not can_sign_in()


def test_a_mail_server_that_is_down_locks_nobody_out(client, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    monkeypatch.setattr(mail.EmailMessage, "send", refuse)
    assert "could not send" in sign_up(client).text
    assert can_sign_in()


def test_the_birth_year_is_optional_and_checked(client):
    sign_up(client)
    for typed, stored in [(" 1990 ", 1990), ("90", 1990), ("3000", 1990), ("", None)]:
        client.post("/accounts/", {"birth_year": typed})
        assert User.objects.get().birth_year == stored


def test_a_token_is_shown_once_stored_hashed_and_revocable(client, stranger):
    sign_up(client)
    page = client.post("/accounts/tokens/", {"label": "<i>my bot</i>"})
    stranger.token = page.context["secret"]
    assert stranger.token in page.text
    assert "<i>" not in page.text
    assert stranger.token not in client.get("/accounts/tokens/").text + str(
        ApiToken.objects.values()
    )
    assert stranger.get("/me")["username"] == "Anna"

    revoke = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/"
    other = Client()
    other.force_login(Player("bo").user)
    assert other.post(revoke).status_code == 404
    client.post(revoke)
    stranger.get("/me", 401)
