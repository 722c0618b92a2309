import pytest
from django.test import Client

from accounts.models import User
from games.actions.pruning import prune
from tests.support.accounts import can_sign_in, sign_up

pytestmark = pytest.mark.usefixtures("fresh")


def post(client, path, **body):
    return client.post(f"/api/v1{path}", body, content_type="application/json")


@pytest.fixture
def guest(client):
    assert post(client, "/guests", nickname="Anna").status_code == 201
    return client


@pytest.mark.parametrize(
    ("typed", "nickname"),
    [(" Zoe\u0308   B ", "Zoë B"), ("\uff21nna", "Anna"), ("O\u2019Neil", "O'Neil"), ("蟻", "蟻")],
)
def test_a_nickname_is_tidied_and_numbered(client, typed, nickname):
    me = post(client, "/guests", nickname=typed).json()
    assert (me["username"][:-5], me["username"][-5], me["is_guest"]) == (nickname, "#", True)
    assert client.get("/api/v1/me").json() == post(client, "/guests", nickname="x").json() == me


@pytest.mark.parametrize("typed", [" ", "<b>", "a#1234", "a\u200bb", "\u3164", "a\0", "a" * 21])
def test_a_bad_nickname_is_refused(client, typed):
    assert list(post(client, "/guests", nickname=typed).json()["fields"]) == ["nickname"]
    assert not User.objects.exists()


def test_a_guest_plays_only_unrated_matches_and_has_no_account_pages(guest, al):
    casual, rated = al.create(game="speedy_ants"), al.create(game="speedy_ants", rated=True)
    assert post(guest, f"/matches/{casual['id']}/join").status_code == 200
    assert post(guest, f"/matches/{rated['id']}/join").status_code == 403
    assert post(guest, "/matches", game="antsy", rated=True).status_code == 403
    assert post(guest, "/matches", game="antsy", invite=["al"]).status_code == 403
    for page in ("tokens/", "email/", "password/set/"):
        assert guest.post(f"/accounts/{page}", {"label": "x"}).url.startswith("/accounts/login/")


def test_registering_keeps_a_guests_matches(guest, al):
    match = post(guest, f"/matches/{al.create(game='speedy_ants')['id']}/join").json()
    old_cookie = Client()
    old_cookie.cookies["sessionid"] = guest.cookies["sessionid"].value
    assert "already" in sign_up(guest, name="AL").text
    assert guest.get("/api/v1/me").json()["is_guest"]

    sign_up(guest)
    (kept,) = guest.get("/api/v1/matches?mine=true").json()["results"]
    me = kept["players"][kept["you"]]
    assert (kept["id"], me["username"], me["is_guest"]) == (match["id"], "Anna", False)
    assert can_sign_in()
    assert old_cookie.get("/api/v1/me").status_code == 401


def test_a_guest_can_sign_in_or_out(guest):
    sign_up(Client())
    guest.post("/accounts/login/", {"login": "Anna", "password": "tunnel-vision"})
    assert guest.get("/api/v1/me").json()["username"] == "Anna"
    other = Client()
    post(other, "/guests", nickname="Bo")
    other.post("/accounts/logout/")
    assert other.get("/api/v1/me").status_code == 401


def test_a_hall_of_phones_gets_in_but_a_flood_does_not():
    answers = [post(Client(), "/guests", nickname="Anna").status_code for _ in range(61)]
    assert answers == [201] * 60 + [429]


def test_a_guest_lasts_for_as_long_as_they_keep_coming(time, guest):
    for _ in range(3):
        time.passes(days=80), prune(time.now)
        assert guest.get("/lobby/").cookies["sessionid"]["max-age"] == 90 * 24 * 3600
        assert "sessionid" not in guest.get("/lobby/").cookies
    assert guest.get("/api/v1/me").json()["is_guest"]
    time.passes(days=91)
    assert guest.get("/api/v1/me").status_code == 401
    time.passes(days=90), prune(time.now)
    assert not User.objects.filter(is_guest=True).exists()
