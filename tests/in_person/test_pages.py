"""The hall's pages, without a browser."""

import re
from html import escape

import pytest
from django.test import Client

from games.models import Tournament
from tests.support.event import Event
from tests.support.hall import FOUR, Hall, club_with, in_order

PUBLIC = ["projector/", "print/pairings/", "print/slips/", "print/standings/"]
ORGANISERS = ["entrants/", "results/", "results/1/1/"]
MARKUP = '<b id="x">Ada</b>'


def filled_in(page, places):
    """What a browser would send from a table's page."""
    form = page.context["form"]
    chosen = {field: places[name] for field, name in form.names.items()}
    return {"seen": form["seen"].value(), **chosen}


def test_the_form_makes_an_unrated_event_with_a_clock(browser):
    fields = {"name": "Cup", "game": "antsy", "format": "round_robin", "table_size": 2}
    fields |= {"time_zone": "UTC", "pace": "custom", "turn_seconds": 600, "round_seconds": 0}
    fields |= {"in_person": "on", "rated": "on", "all_at_once": "on", "round_minutes": 40}
    fields = {**browser.get("/tournaments/new/").context["form"].initial, **fields}
    fields |= {"bank_seconds": 0, "ruleset": "antsy-2"}
    answer = browser.post("/tournaments/new/", fields)
    assert answer.status_code == 302, answer.context["form"].errors
    made = Tournament.objects.get()
    assert (made.in_person, made.rated, made.round_seconds) == (True, False, 2400)


def test_a_double_tap_adds_one_entrant_and_a_second_ada_is_explained(browser, al):
    path = f"{(hall := Hall(al)).path}/entrants/"
    for _ in range(2):
        assert browser.post(path, {"name": "Ada", "nonce": "a"}).status_code == 302
    assert "tell them apart" in browser.post(path, {"name": "Ada", "nonce": "b"}).text
    browser.post(path, {"name": "@al"})
    assert hall.names() == ["Ada", "al"]


def test_a_list_is_previewed_and_then_added(browser, al):
    path = f"{(hall := Hall(al)).path}/invite/"
    preview = browser.post(path, {"list": "Ada\nBen\nada"}).text
    assert ("Add 2 players" in preview, "1 row repeats" in preview) == (True, True)
    assert (
        "2 players added" in browser.post(path, {"list": "Ada\nBen", "send": ""}, follow=True).text
    )
    assert hall.names() == ["Ada", "Ben"]


def test_a_stale_page_shows_the_other_result_before_it_replaces_it(browser, al):
    hall = Hall.started(al, ["Ada", "Ben"], rounds=2)
    path, mine = f"{hall.path}/results/1/1/", {"Ada": 0, "Ben": 1}
    stale = filled_in(browser.get(path), mine)
    hall.enter(1, 1, {"Ada": 1, "Ben": 2})
    asked = browser.post(path, stale)
    assert ("Ada 1" in asked.text, "Replace it with mine" in asked.text) == (True, True)
    assert hall.points() == {"Ada": 1, "Ben": 0}
    assert browser.post(path, filled_in(asked, mine)).status_code == 302
    assert hall.points() == {"Ada": 0, "Ben": 1}


def test_a_page_from_before_a_new_pairing_saves_nothing(browser, al):
    hall = Hall.started(al, FOUR, rounds=2)
    path = f"{hall.path}/results/1/1/"
    stale = filled_in(browser.get(path), in_order(hall.tables()[0]))
    hall.order("entrants/remove", player="Ada")
    hall.order("pair-again", round=1)
    assert "Nothing was saved" in browser.post(path, stale, follow=True).text
    assert hall.tables()[0]["places"] is None


@pytest.mark.parametrize("seen", ["", "[", "7", "[1]", '["x", 1]', "[1e999, 1]", "[[], {}]"])
def test_a_garbled_form_changes_nothing(browser, al, seen):
    hall = Hall.started(al, ["Ada", "Ben"])
    path = f"{hall.path}/results/1/1/"
    sent = filled_in(browser.get(path), {"Ada": 1, "Ben": 2}) | {"seen": seen}
    assert browser.post(path, sent).status_code == 200
    assert hall.tables()[0]["places"] is None


@pytest.mark.parametrize("system", ["swiss", "round_robin", "knockout"])
def test_names_are_text_on_every_page_and_link_to_no_profile(browser, al, system):
    hall = Hall.started(al, [MARKUP, "Ben"], format=system, rounds=1)
    tabs = [f"?tab={tab}" for tab in ("standings", "pairings", "crosstable", "bracket")]
    for ends in ([*PUBLIC, *ORGANISERS, *tabs, "direct/"], [*PUBLIC, *ORGANISERS, ""]):
        for end in ends:
            page = browser.get(f"{hall.path}/{end}").text
            assert (escape(MARKUP[:9]) in page, MARKUP[:9] in page) == (True, False), end
            assert set(re.findall('href="/players/([^/]*)', page)) <= {"al"}
        hall.play_round()
    assert 'class="mine"' not in Client().get(f"{hall.path}/?tab=standings").text


def test_a_player_with_an_account_sees_their_table(client, al, bo):
    hall = Hall(al, ["Ada"])
    hall.join(bo)
    hall.order("start")
    client.force_login(bo.user)
    assert "You are at table 1." in client.get(f"{hall.path}/").text


def test_who_sees_which_page(client, al, bo, cy):
    def statuses(event, player, ends):
        client.force_login(player.user)
        return {client.get(f"{event.path}/{end}").status_code for end in ends}

    public = Hall.started(al, FOUR)
    assert (statuses(public, cy, PUBLIC), statuses(public, cy, ORGANISERS)) == ({200}, {404})
    private = Hall.started(al, FOUR, club=club_with(al, bo, role="organiser", private=True))
    assert statuses(private, bo, PUBLIC + ORGANISERS) == {200}
    assert statuses(private, cy, PUBLIC + ORGANISERS) == {404}
    assert statuses(Event.started(al, [al, bo]), al, PUBLIC + ORGANISERS) == {404}
    assert statuses(public, al, ["results/9/1/", f"results/1/{10**30}/"]) == {404}


def test_no_confirmation_speaks_of_matches(browser, al):
    hall = Hall(al, ["Ada"], rounds=1)
    hall.join(al), hall.order("start")
    pages = "".join(browser.get(f"{hall.path}/{end}").text for end in ("", "direct/"))
    asked = re.findall('data-confirm="(.*?)"', pages)
    assert len(asked) == 4
    assert "matches" not in str(asked).lower()
    assert "join late" in pages
    hall.play_round()
    assert "join late" not in browser.get(f"{hall.path}/").text
