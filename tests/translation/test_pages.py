"""Under a translation into another alphabet, a word in Latin letters is one left unmarked."""

import asyncio
import json
import re
from html.parser import HTMLParser

import pytest
from django.template.loader import render_to_string
from django.utils import timezone, translation

from antsite.hosting.body_limit import BodyLimit
from games.speedy_ants.actions import start_practice
from games.speedy_ants.models import PracticeRun
from tests.speedy_ants.support.daily import raced
from tests.support.client import start_past_setup, start_with_turn_of
from tests.support.club import Club
from tests.support.event import Event
from tests.support.hall import Hall
from tests.support.ladder import Ladder
from tests.support.series import Repeating
from tests.support.table import LiveTable
from tests.translation.catalogues import LANGUAGE, pseudo

pytestmark = pytest.mark.once

VISITOR_PAGES = [
    "/",
    "/rules/",
    "/rules/speedy-ants/",
    "/learn/",
    "/puzzles/",
    "/learn/speedy-ants/",
    "/speedy-ants/",
    "/speedy-ants/new/",
    "/speedy-ants/daily/",
    "/accounts/password/reset/done/",
    "/no-such-page/",
    "/lobby/",
    "/matches/bot/",
    "/players/",
    "/leaderboards/",
    "/terms/",
    "/privacy/",
    "/imprint/",
    "/conduct/",
]
PLAYER_PAGES = [
    "/",
    "/speedy-ants/",
    "/speedy-ants/new/",
    "/accounts/tokens/",
    "/accounts/devices/",
    "/accounts/2fa/webauthn/",
    "/accounts/notices/",
    "/accounts/people/",
    "/accounts/data/",
    "/accounts/bots/",
    "/accounts/apps/",
    "/accounts/webhooks/",
    "/matches/new/",
    "/speedy-ants/trend/",
]
ERROR_TEMPLATES = ["400.html", "403_csrf.html", "429.html", "500.html"]

# The site's and the games' names, and what the fixtures have typed in.
NAMES = re.compile(r"\b(Antsite|Antsy|Speedy Ants|al|bo|cy|tests|UTC)\b")
READ_ALOUD = ("title", "aria-label", "alt", "placeholder")
NOT_PROSE = ("script", "style", "code", "pre")


class Texts(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self._depth = [], 0
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self._depth += tag in NOT_PROSE
        attrs = dict(attrs)
        self.found += [attrs.get(name) or "" for name in READ_ALOUD]
        if tag == "meta" and attrs.get("name") == "description":
            self.found.append(attrs["content"])

    def handle_endtag(self, tag):
        self._depth -= tag in NOT_PROSE

    def handle_data(self, data):
        if not self._depth:
            self.found.append(data.strip())


def assert_all_marked(page):
    texts = Texts(page).found
    assert any(pseudo("e") in text for text in texts), "The translation is not loaded."
    unmarked = [text for text in texts if re.search("[A-Za-z]", NAMES.sub("", text))]
    assert not unmarked, "\n".join(f"Unmarked: {text}" for text in unmarked)


@pytest.mark.parametrize("path", VISITOR_PAGES)
def test_a_visitors_pages(abroad, path):
    page = abroad.get(path)
    assert page.status_code == (404 if path == "/no-such-page/" else 200)
    assert_all_marked(page.text)


@pytest.mark.parametrize("path", PLAYER_PAGES)
def test_a_players_pages(abroad, al, path):
    abroad.force_login(al.user)
    page = abroad.get(path)
    assert page.status_code == 200
    assert_all_marked(page.text)


def test_pages_full_of_matches(abroad, al, bo, cy):
    bo.resign(start_with_turn_of(al, bo, rated=True))
    start_with_turn_of(al, bo), start_with_turn_of(bo, al), start_with_turn_of(bo, cy)
    al.create(), bo.create(invite=["al"]), cy.create(min_rating=1000)
    al.put("/me/relations/follow/bo"), bo.put("/me/vacation")
    abroad.force_login(al.user)
    for path in ("/lobby/", "/matches/", "/inbox/", "/players/bo/", "/players/?q=z"):
        assert_all_marked(abroad.get(path).text)


def test_a_clubs_pages(abroad, time, al, bo, cy):
    club = Club(al, [bo], name="tests", joining="request")
    event, hidden = (
        club.event([al, bo], name="tests", rated=True),
        Club(cy, name="cy", private=True),
    )
    event.order("start"), event.play_out(time), club.event(name="tests", members_only=True)
    club.join(cy), club.announce("tests"), bo.create(club=club.id)
    abroad.force_login(al.user)
    own = [f"{club.path}/{end}" for end in ("", "manage/", "members/", "announcements/")]
    own += [f"{club.path}/invite/", f"{club.path}/webhooks/"]
    for path in ("/clubs/", "/clubs/new/", "/inbox/", f"{hidden.path}/?code={hidden.code}", *own):
        assert_all_marked(abroad.get(path).text)


def test_daily_races(abroad, al, bo, cy):
    theirs = raced(bo, wrong=[3])
    own = raced(al, challenge=theirs["id"])
    raced(cy, challenge=own["id"])
    abroad.force_login(al.user)
    for path in ("/speedy-ants/daily/", own["url"], theirs["url"]):
        assert_all_marked(abroad.get(path).text)


def test_reviews(abroad, al, bo):
    race, over = LiveTable.racing(al, bo), start_with_turn_of(al, bo)
    race.grab(bo, miss_by=1), race.grab(al), race.wait(1), bo.resign(race.match), bo.resign(over)
    abroad.force_login(bo.user)
    matches = (race.match, over, start_with_turn_of(al, bo))
    for path in ("/speedy-ants/trend/", *(f"/matches/{each['id']}/review/" for each in matches)):
        assert_all_marked(abroad.get(path).text)


@pytest.mark.parametrize("name", ERROR_TEMPLATES)
def test_error_pages(abroad, name):
    with translation.override(LANGUAGE):
        assert_all_marked(render_to_string(name))


def test_personal_bests(abroad, al):
    for mistakes in (0, 2):
        match = start_practice(al.user, timezone.now(), typing=bool(mistakes)).match
        PracticeRun.objects.create(
            user=al.user, match=match, typing=bool(mistakes), at=timezone.now(),
            total_ms=61_230, fastest_ms=800, mistakes=mistakes,
        )  # fmt: skip
    abroad.force_login(al.user)
    page = abroad.get("/speedy-ants/").text
    assert f"61,23 {pseudo('s')}" in page
    assert_all_marked(page)


def test_the_scripts_get_their_catalogue(abroad):
    assert json.dumps(pseudo("Confirm turn")) in abroad.get("/words.js").text


def test_the_rules_refuse_in_the_players_language(abroad, al, bo):
    match, (mover, _) = start_past_setup(al, bo)
    body = {"turn": match["turn"], "steps": [{"do": "settle", "hill": "north"}]}
    path, headers = f"/matches/{match['id']}/turns", {"Accept-Language": LANGUAGE}
    refusal = mover.post(path, body, 422, headers)
    assert refusal["rule"] == "already_settled"
    assert refusal["detail"] == pseudo("You have chosen your hill already.")


def test_a_large_body_is_refused_in_the_senders_language(abroad):
    sent = []

    async def send(message):
        sent.append(message)

    headers = [(b"content-length", b"2048"), (b"accept-language", LANGUAGE.encode())]
    asyncio.run(BodyLimit(None, 1024)({"headers": headers}, None, send))
    assert json.loads(sent[-1]["body"])["detail"] == pseudo("A request body may be at most 1 KB.")


@pytest.mark.parametrize("system", ["swiss", "round_robin", "knockout"])
def test_a_tournaments_pages(abroad, time, al, bo, cy, system):
    event = Event(al, [al, bo, cy], name="tests", format=system, rounds=2, round_seconds=600)
    abroad.force_login(al.user)
    ends = ["", "?tab=pairings", "?tab=crosstable", "?tab=standings", "?tab=log", "direct/"]
    for advance in (lambda: None, lambda: event.order("start"), lambda: event.play_out(time)):
        advance()
        for path in ("/tournaments/", *(f"{event.path}/{end}" for end in ends)):
            page = abroad.get(path).text
            assert_all_marked(re.sub("(?s)<select name=.time_zone.*?</select>", "", page))


def test_a_leagues_pages(abroad, time, al, bo, cy):
    al.user.language = LANGUAGE  # in which its divisions are named
    al.user.save()
    ladder = Ladder(al, [al, bo, cy], name="tests")
    abroad.force_login(al.user)
    for advance in (lambda: None, lambda: ladder.order("start"), ladder.decide):
        advance(), time.passes(seconds=1)
        for path in ("/leagues/", "/leagues/new/", f"{ladder.path}/", f"{ladder.path}/direct/"):
            page = abroad.get(path).text
            assert_all_marked(re.sub("(?s)<select name=.time_zone.*?</select>", "", page))


def test_the_pages_of_an_event_in_person(abroad, time, al):
    hall = Hall(al, ["bo", "cy", "Antsy"], name="tests", rounds=2, round_seconds=600)
    abroad.force_login(al.user)
    ends = ["", "entrants/", "results/", "projector/"]
    ends += [f"print/{sheet}/" for sheet in ("pairings", "slips", "standings")]
    for advance in (lambda: None, lambda: hall.order("start"), lambda: hall.play_out(time)):
        advance()
        for end in ends:
            assert_all_marked(abroad.get(f"{hall.path}/{end}", follow=True).text)
    assert_all_marked(abroad.get(f"{hall.path}/results/1/1/").text)


def test_a_series_pages(abroad, time, al, bo):
    series = Repeating(al, name="tests", time_zone="UTC", format="knockout", best=2)
    event = series.event("2030-06-06", [al, bo])
    event.order("start"), event.play_out(time), series.order("skip", date="2030-06-13")
    series.order("move", date="2030-06-20", starts_at="2030-06-21T10:00")
    abroad.force_login(al.user)
    ends = ("", "edit/", "dates/2030-06-13/")
    for path in ("/series/", "/series/new/", *(f"{series.path}/{end}" for end in ends)):
        page = abroad.get(path).text
        assert_all_marked(re.sub("(?s)<select name=.time_zone.*?</select>", "", page))
