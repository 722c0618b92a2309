import re

import pytest
import segno
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match
from tests.antsy.support.forms import FORM
from tests.support.accounts import proof
from tests.support.client import start


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/", 200, "Sign up and play"),
        ("/rules/", 200, "our ruling"),
        ("/rules/speedy-ants/", 200, "our ruling"),
        ("/lobby/", 200, "Open tables"),
        ("/matches/000000000000/", 404, "A dead end"),
        ("/healthz", 200, "ok"),
    ],
)
def test_public_pages(client, fresh, path, status, words):
    page = client.get(path)
    assert (page.status_code, words in page.text) == (status, True)


def test_play_a_bot_makes_one_match_for_a_double_click(browser):
    answers = [browser.post("/matches/bot/", {"nonce": "n"}) for _ in range(2)]
    match = Match.objects.get()
    assert {answer.url for answer in answers} == {f"/matches/{match.id}/"}
    assert match.status == "active"


@pytest.mark.parametrize("typed", ["bo,cy", " Bo ; CY ", "@bo cy,"])
def test_names_can_be_typed_any_way(browser, bo, cy, typed):
    browser.post("/matches/new/", {**FORM, "seats": 3, "invite": typed})
    assert [invitation.user for invitation in Match.objects.get().invitations.all()] == [
        bo.user,
        cy.user,
    ]


def test_a_refused_form_says_why_and_keeps_what_was_typed(browser):
    page = browser.post("/matches/new/", {**FORM, "invite": "<b>o"})
    assert "No player is called “&lt;b&gt;o”" in page.text
    assert 'value="&lt;b&gt;o"' in page.text
    assert not Match.objects.exists()


def test_the_lobby_offers_only_tables_i_can_join(browser, al, bo, cy):
    invitation, open_table = bo.create(invite=["al"]), bo.create(seats=3, invite=["cy"])
    bo.create(invite=["cy"]), bo.create(private=True), bo.create(min_rating=1501)

    def listed(name):
        return [row.match.id for row in browser.get("/lobby/").context[name]]

    assert listed("invitations") == [invitation["id"]]
    assert listed("open_tables") == [open_table["id"]]
    cy.join(open_table)
    assert listed("open_tables") == [open_table["id"]]


def test_more_matches_cost_the_lobby_no_more_queries(browser, al, bo):
    counts = []
    for _ in range(2):
        start(al, bo), bo.create(), bo.create(invite=["al"])
        cache.clear()  # of the site's logo
        with CaptureQueriesContext(connection) as queries:
            browser.get("/lobby/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(("way", "seats"), [("quick", 6), ("hard", 2), ("practice", 1)])
def test_a_visitor_needs_only_a_nickname_to_race(client, fresh, way, seats):
    refused = client.post("/speedy-ants/", {"way": way, "nickname": "<i>"})
    assert "A nickname starts with" in refused.text
    assert 'value="&lt;i&gt;"' in refused.text
    answer = client.post("/speedy-ants/", {"way": way, "nickname": "Zoë", "proof": proof()})
    match = Match.objects.get()
    assert (answer.url, match.seat_count) == (match.get_absolute_url(), seats)
    assert client.get("/lobby/").status_code == 200


def test_a_table_for_friends_is_private_and_its_qr_code_holds_the_link(browser, settings):
    form = {"seats": 6, "count": "own", "pause_ms": 4000, "typing": "on"}
    path = browser.post("/speedy-ants/new/", form).url
    match = Match.objects.get()
    assert match.private
    assert match.options == {"count": "own", "pause_ms": 4000, "typing": True}

    settings.PUBLIC_URL = settings.SITE_URL = "https://ants.example.org"
    expected = segno.make_qr(f"https://ants.example.org{path}", error="m").svg_inline()
    assert re.findall(' d="(.*?)"', expected)[-1] in browser.get(f"{path}qr.svg").text
