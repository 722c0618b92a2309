from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.actions.matches.create import NewMatch, create_match
from games.actions.matches.seating import join_match
from tests.support.client import start_with_turn_of
from tests.support.event import Event


def test_the_nearest_deadline_comes_first(time, browser, al, bo):
    theirs = start_with_turn_of(bo, al, turn_seconds=60)
    mine = [start_with_turn_of(al, bo, turn_seconds=s) for s in (None, 9000, 600)][::-1]
    al.prefer(time_zone="Asia/Kolkata")
    page = browser.get("/matches/")
    assert [row.match.id for row in page.context["my_turn"]] == [match["id"] for match in mine]
    assert [row.match.id for row in page.context["their_turn"]] == [theirs["id"]]
    assert "<title>(3) My matches" in page.text
    assert "Mon 3 Jun, 17:40 IST" in page.text
    assert page.text.count('<svg class="thumbnail"') == 4
    for match in mine:
        assert browser.get("/matches/next/").url == f"/matches/{match['id']}/"
        al.idle(match)
    assert browser.get("/matches/next/").url == "/matches/"


@pytest.mark.once
def test_the_query_count_is_the_same_for_2_matches_and_200(browser, al, settings):
    settings.RATE_LIMITS, counts = False, {"/matches/": [], "/inbox/": [], "/players/al/": []}
    for first, last in [(0, 2), (2, 200)]:
        for number in range(first, last):
            rival = User.objects.create(username=f"rival{number}")
            match = create_match(rival, NewMatch("antsy", invite=["al"]), timezone.now()).match
            if number % 10 != 1:
                join_match(match.id, al.user, timezone.now())
        for path, found in counts.items():
            cache.clear()  # of the site's logo
            with CaptureQueriesContext(connection) as queries:
                page = browser.get(path)
            found.append(len(queries))
    assert all(few == many for few, many in counts.values()), counts
    page = browser.get("/matches/").context
    assert sum(len(page[name]) for name in ("my_turn", "their_turn", "invitations")) == 200


def test_the_notices_page_saves_its_grid_and_keeps_it_when_refused(browser, al):
    form = {"wanted": ["your_turn.push", "result.email"], "quiet_from": "22:00"}
    refused = browser.post("/accounts/notices/", form)
    assert "need a start and an end" in refused.text
    assert refused.text.count(" checked>") == 2
    assert refused.text.count(" checked disabled") == 1  # what staff say is always in the inbox
    browser.post("/accounts/notices/", form | {"quiet_until": "07:30"})
    saved = al.get("/me/preferences")
    assert saved["notices"]["your_turn"] == {"inbox": False, "email": False, "push": True}
    assert saved["quiet_until"] == "07:30"


@pytest.mark.parametrize("path", ["/matches/", "/matches/next/", "/inbox/", "/accounts/data/"])
def test_my_own_pages_need_signing_in(client, fresh, path):
    assert client.get(path).url == f"/accounts/login/?next={path}"


def test_home_is_what_waits_for_a_player_and_the_pitch_for_a_visitor(browser, al, bo):
    start_with_turn_of(al, bo), start_with_turn_of(bo, al), bo.create(invite=["al"])
    Event(bo, [al], name="Spring Cup")
    page = browser.get("/").text
    parts = ['id="my-turn"', ">Invitations<", "Spring Cup", "Play a bot", 'id="their-turn"']
    assert sorted(parts, key=page.index) == parts
    assert "Dig the finest colony" not in page
    assert "Dig the finest colony" in Client().get("/").text


def test_tournaments_that_need_a_player_come_first(browser, al, bo, cy):
    soon = (timezone.now() + timedelta(minutes=25)).isoformat()
    Event(bo, [al], name="Soon", game="speedy_ants", check_in=True, starts_at=soon)
    al.user.entries.update(checked_in=False)  # as if entered long before
    invited, left = Event(bo, name="Invited"), Event(bo, [al], name="Left")
    bo.post(f"/tournaments/{invited.id}/invitations", {"list": "al"})
    al.post(f"/tournaments/{left.id}/withdraw")
    Event(al, name="Mine"), Event(bo, [cy], name="Theirs")
    page = browser.get("/")
    assert [(row.tournament.name, *row[2:]) for row in page.context["events"]] == [
        ("Soon", False, True),
        ("Invited", True, False),
        ("Mine", False, False),
    ]
    assert "/check-in" in page.text
