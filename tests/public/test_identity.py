"""The site's name, logo, contact and welcome."""

import json
import struct
from base64 import b64decode

import icalendar
import pytest
from django.contrib.auth.models import Permission
from django.db import OperationalError, connection
from django.template.loader import render_to_string
from django.utils.http import urlsafe_base64_decode

from accounts.models import User
from antsite import environment
from games.admin import venue
from games.core.drawing import draw_logos, read_picture
from tests.support.client import start_with_turn_of
from tests.support.identity import IDENTITY_FORM, meta_of, png, set_identity
from tests.support.mail import give_address, text_of
from tests.support.series import Repeating
from venue.models import Identity

NAME, ESCAPED = (
    'Zoë\'s <b>"Ants"</b> & Co',
    "Zoë&#x27;s &lt;b&gt;&quot;Ants&quot;&lt;/b&gt; &amp; Co",
)
JPEG = b64decode(
    "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAFA3PEY8MlBGQUZaVVBfeMiCeG5uePWvuZHI////////////////////////"
    "////////////////////////////2wBDAVVaWnhpeOuCguv/////////////////////////////////////////////"
    "////////////////////////////wAARCAAIAAgDASIAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAL/xAAUEAEA"
    "AAAAAAAAAAAAAAAAAAAA/8QAFAEBAAAAAAAAAAAAAAAAAAAAA//EABQRAQAAAAAAAAAAAAAAAAAAAAD/2gAMAwEAAhED"
    "EQA/AIAGZ//Z"
)


def test_the_name_replaces_the_usual_one_and_stays_text(time, settings, browser, al):
    settings.SITE_NAME = NAME
    paths = ("/", "/lobby/", "/ladder/", "/accounts/bots/", "/privacy/", "/no-such-page/")
    for page in (*(browser.get(path).text for path in paths), render_to_string("500.html")):
        assert f"· {ESCAPED}</title>" in page
        assert "Antsite" not in page
        assert NAME not in page
    assert browser.get("/manifest.webmanifest").json()["name"] == NAME
    assert al.get("/identity")["name"] == NAME
    feed = browser.get(Repeating(al).view()["calendar"]).content
    assert NAME in icalendar.Calendar.from_ical(feed).walk("VEVENT")[0]["description"]
    assert b"Antsite" not in feed
    for invitation in ("mail/invitation.txt", "mail/club_invitation.txt"):
        assert f" on {NAME} has" in render_to_string(invitation)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("", "Antsite"), (" A\r\nBcc:  b ", "A Bcc: b"), ("x" * 101, None), ("a\x1b[2J", None)],
)
def test_a_name_is_one_short_line(monkeypatch, typed, name):
    monkeypatch.setenv("ANTSITE_SITE_NAME", typed)
    if name:
        assert environment.site_name() == name
    else:
        with pytest.raises(environment.SetupError, match="ANTSITE_SITE_NAME"):
            environment.site_name()


def test_mail_and_push_carry_it(time, settings, staff, post_office, push_service, al, bo):
    settings.SITE_NAME = NAME
    set_identity(staff, png(), contact="host@example.org")
    give_address(al), al.post("/me/push", push_service.subscription(), 201)
    start_with_turn_of(al, bo, turn_seconds=86400)
    time.passes(seconds=5), time.passes(minutes=3)
    (mail,), (push,), own = post_office.received, push_service.received, Identity.objects.get()
    assert mail["Reply-To"] == "host@example.org"
    assert ESCAPED in text_of(mail, "html")
    assert settings.SITE_URL + own.logo_url in text_of(mail, "html")
    assert (push["title"], push["icon"]) == (NAME, own.icon_192_url)
    claims = push_service.requests[0]["Authorization"].split(".")[1]
    assert json.loads(urlsafe_base64_decode(claims))["sub"] == "mailto:host@example.org"


def test_the_welcome_and_contact_show_at_once(client, staff, stranger):
    assert "mailto:" not in client.get("/").text
    set_identity(staff, welcome='**Hello** "all"\n& <script>', contact="a?b@example.org")
    page = client.get("/")
    assert "<strong>Hello</strong> &quot;all&quot;<br />\n&amp; &lt;script&gt;" in page.text
    assert 'href="mailto:a%3Fb@example.org"' in page.text
    described = client.get("/manifest.webmanifest").json()["description"]
    assert meta_of(page)["og:description"] == described == 'Hello "all" & <script>'
    assert stranger.get("/identity")["contact"] == "a?b@example.org"


def test_a_logo_is_drawn_afresh_and_shown_everywhere(client, staff):
    usual = client.get("/previews/antsy.png").content
    assert set_identity(staff, png() + b"<script>hidden</script>").status_code == 302
    set_identity(staff, welcome="Saving other fields keeps it.")
    own, icons = Identity.objects.get(), client.get("/manifest.webmanifest").json()["icons"]
    assert f'<img src="{own.logo_url}"' in client.get("/lobby/").text
    for address, side in zip(
        [own.logo_url, *(i["src"] for i in icons)], (128, 192, 512), strict=True
    ):
        answer = client.get(address)
        assert read_picture(answer.content)[1:] == ("image/png", side, side)
        assert b"hidden" not in answer.content
        assert "immutable" in answer["Cache-Control"]
    assert client.get("/logo.png?v=old")["Cache-Control"] == "no-cache"
    assert client.get("/previews/antsy.png").content != usual
    set_identity(staff, no_logo="on")
    assert client.get(own.logo_url).status_code == 404
    assert "/logo.png" not in client.get("/lobby/").text


@pytest.mark.parametrize("make", [lambda: JPEG, lambda: png(1, 1, '<rect width="1" height="1"/>')])
def test_other_pictures_that_will_do(make):
    assert read_picture(draw_logos(read_picture(make())).icon_512).width == 512


def test_a_bad_logo_is_refused_and_loses_nothing(staff):
    set_identity(staff, good := png())
    kept = Identity.objects.get().logo_version
    refusals = {
        b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>': "not a PNG or a JPEG",
        JPEG[:30]: "not a PNG or a JPEG",
        good[:16] + struct.pack(">II", 60_000, 60_000) + good[24:]: "up to 4096 pixels",
        good[:60]: "damaged or blank",
        png(inside=""): "damaged or blank",
    }
    for upload, reason in refusals.items():
        page = set_identity(staff, upload, welcome="Typed with care").text
        assert reason in page
        assert "Typed with care" in page
    assert Identity.objects.get().logo_version == kept


def test_no_transaction_waits_for_a_logo(staff, monkeypatch):
    depths = []

    def think(function, *args):
        depths.append(len(connection.atomic_blocks))
        return function(*args)

    monkeypatch.setattr(venue, "think", think)
    set_identity(staff, png())
    assert depths == [len(connection.atomic_blocks)]


def test_staff_need_the_permission(browser, al):
    User.objects.filter(pk=al.user.pk).update(is_staff=True)
    assert browser.get("/admin/venue/legalpage/").status_code == 403
    al.user.user_permissions.set(Permission.objects.filter(codename="view_identity"))
    assert browser.get(IDENTITY_FORM).status_code == 200
    assert set_identity(browser, png(), welcome="Mine").status_code == 403
    assert browser.post("/admin/venue/legalpage/terms/change/", {"text": "x"}).status_code == 403
    assert not Identity.objects.exists()


def test_it_costs_one_query_and_then_none_and_needs_no_database(client, fresh):
    asked = []

    def answer(execute, sql, *args):
        if "venue_identity" in sql:
            asked.append(sql)
            if len(asked) == 1:
                raise OperationalError
        return execute(sql, *args)

    with connection.execute_wrapper(answer):
        assert [client.get("/rules/").status_code for _ in range(4)] == [200] * 4
    assert 2 <= len(asked) < 4  # once more if the machine is so slow that the cache runs out
