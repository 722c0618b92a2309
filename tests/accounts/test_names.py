import re

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.guests import clean_nickname
from accounts.models import User
from accounts.names import NO_ADDRESS, RESERVED, RULE
from accounts.reserved_names import is_reserved
from tests.support.accounts import PASSWORD, can_sign_in, sign_up
from tests.support.client import Player, start

pytestmark = pytest.mark.usefixtures("fresh")
MISLEADING = [
    *("You", "y0u", "Y.O.U", "You_", "You won", "Bo and you", "Ýóü", "\u0423\u043eu", "Yøu"),
    *("\uff39ou", "\u028f\u1d0f\u1d1c", "Adm1n", "AdmIn", "Adrnin", "\u0410d\u043cin", "admin2"),
    *("AnnaAdmin", "ant_site", "Ant5ite Team", "The Staff", "staff.anna", "M0derator", "System"),
    *("Site Support", "Easy Bot", "hard_b0t", "Medium Bot 2", "Former player 3"),
]
ORDINARY = [
    *("Young", "Yousef", "You Wei", "Bayou", "有", "よう", "Badminton", "Stafford", "Falstaff"),
    *("Modest", "Vlad Minsky", "giantsite", "Antsy Anna", "als_bot", "Ecosystem", "Юлия", "Zoë"),
]


def offered(message):
    return re.search("Try “(.+)”", message)[1]


@pytest.mark.parametrize("name", MISLEADING)
def test_a_misleading_nickname_is_refused(name):
    with pytest.raises(ValidationError, match="could be mistaken"):
        clean_nickname(name)


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_nickname_is_not(name):
    assert clean_nickname(name) == name


@pytest.mark.parametrize("name", ["y0u", "Adm1n", "ant_site", "EasyBot"])
def test_every_way_in_refuses_it(client, al, name):
    app = {"name": name, "redirect_uris": ["https://app.test/"]}
    refusals = [
        sign_up(client, name).context["form"].errors,
        client.post("/api/v1/guests", {"nickname": name}, "application/json").json()["fields"],
        al.post("/me/bots", {"username": name}, 400)["fields"],
        al.post("/me/apps", app, 400)["fields"],
    ]
    assert all(str(RESERVED) in str(refusal) for refusal in refusals)
    with pytest.raises(ValidationError, match="could be mistaken"):
        User.objects.create_user(name)  # as create_player does


def test_staff_may_say_what_they_are_and_an_app_what_it_is_for(al):
    assert User.objects.create_superuser("admin", None).display_name == "admin"
    with pytest.raises(ValidationError):
        User.objects.create_superuser("You", None)
    al.post("/me/apps", {"name": "Viewer for Antsite", "redirect_uris": ["https://a.test/"]}, 201)


def test_an_older_account_keeps_its_name_but_does_not_read_as_the_reader(browser, al, bo):
    match, _ = start(al, bo)
    bo.user.username = "You"
    bo.user.set_password(PASSWORD)
    bo.user.save()
    assert can_sign_in("You")
    shown = {each["username"]: each.get("display_name") for each in al.view(match)["players"]}
    assert shown == {"You": "Player “You”", "al": None}
    assert "Player “You”" in browser.get("/matches/").text
    assert "display_name" not in str(al.get(f"/matches/{match['id']}/record"))
    assert User(username="You#1234", is_guest=True).label == "Player “You#1234”"
    assert User(username="Easy Bot", is_bot=True).label == "Easy Bot"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Michał", "Michal"),
        ("Юлия Ли", "Yuliya_Li"),
        ("_O'Neil", "ONeil"),
        ("bo@example.org", "bo"),
        ("Ánna", r"Anna\d+"),
        ("ANNA", r"ANNA\d+"),
        ("Ýou", "Player"),
        ("???", "Player"),
        ("é" * 40, "e{30}"),
    ],
)
def test_a_refusal_offers_a_name_that_works(client, typed, expected):
    User.objects.create_user("Anna")
    (message,) = sign_up(client, typed).context["form"].errors["username"]
    assert re.fullmatch(expected, offered(message))
    sign_up(client, offered(message))
    assert client.get("/api/v1/me").json()["username"] == offered(message)


def test_the_hint_is_the_rule_that_a_refusal_gives(browser, al):
    assert str(RULE) in Client().get("/accounts/signup/").text
    assert str(RULE) in browser.get("/accounts/bots/").text
    refused = al.post("/me/bots", {"username": "Michał"}, 400)["fields"]
    assert f"{RULE} Try “Michal”." in str(refused)


@pytest.mark.parametrize("typed", ["Zoë!", "_ Zoë", "a" * 19 + " bc", "You!", "!", "a\u200bb"])
def test_a_refused_nickname_comes_with_one_that_works(typed):
    with pytest.raises(ValidationError) as refused:
        clean_nickname(typed)
    assert clean_nickname(name := offered(refused.value.message)) == name


@pytest.mark.parametrize(
    ("site", "refused", "free"),
    [
        ("The Ant Hill", ["AntHill", "the ant hill", "4nt_Hi11 2", "\u0410nthill Team"], ["Hill"]),
        ("Ants", ["ants", "Official Ants", "ants_support"], ["Antsy Anna", "I like ants"]),
        ("Муравейник", ["МУРАВЕЙНИК", "Mуравейник", "Muraveynik"], ["Муравей"]),  # noqa: RUF001
        ("Player", [], ["Player", "Player2"]),
        ("(.*)", [], ["Anna", "7"]),
    ],
)
def test_the_sites_own_name_is_reserved(settings, site, refused, free):
    settings.SITE_NAME = site
    assert [name for name in (*refused, *free) if is_reserved(name)] == refused
    assert not any(is_reserved(name, is_staff=True) for name in refused)


def test_an_account_that_had_the_sites_name_first_keeps_working(settings, client, al):
    sign_up(client, "AntHill")
    settings.SITE_NAME = "Ant Hill"
    assert can_sign_in("AntHill")
    assert al.get("/players/AntHill")["display_name"] == "Player “AntHill”"
    al.post("/me/bots", {"username": "ant_hill_bot"}, 400)
    al.post("/me/apps", {"name": "Viewer for Ant Hill", "redirect_uris": ["https://a.test/"]}, 201)


def test_a_newcomers_name_is_no_web_address(client, al):
    (message,) = sign_up(client, "pills.com").context["form"].errors["username"]
    assert message == f"{NO_ADDRESS} Try “pills_com”."
    for nickname in ("www.pills", "pills dot com"):
        with pytest.raises(ValidationError, match="web address") as refused:
            clean_nickname(nickname)
        assert clean_nickname(offered(refused.value.message))
    Player("new", trust="new").post("/me/bots", {"username": "pills.io"}, 400)
    al.post("/me/bots", {"username": "ants.io"}, 201)
    assert clean_nickname("anna.li") == "anna.li"
