"""A league's pages."""

import re

from games.models import League
from games.pages.leagues.forms import LeagueForm
from tests.support.club import Club
from tests.support.event import club
from tests.support.ladder import Ladder

FORM = {"name": "<b>Ladder", "game": "antsy", "time_zone": "UTC", "division_size": 3}


def test_the_form_makes_one_league_and_names_what_is_wrong(browser):
    form = FORM | {"pace": "brisk", "nonce": "1"}
    assert "At most half" in browser.post("/leagues/new/", form | {"promote": 2}).text
    for _ in range(2):
        assert "&lt;b&gt;Ladder" in browser.post("/leagues/new/", form, follow=True).text
    league = League.objects.get()
    assert (league.promote, league.turn_seconds, league.season_length.days) == (1, 43200, 18)


def test_saving_the_desk_changes_only_what_was_changed(time, al, bo, browser):
    odd = {"turn_seconds": 77, "bank_seconds": 88, "round_seconds": 999, "break_seconds": 0}
    ladder = Ladder(al, starts_at="2030-07-01T12:00:30Z", **odd)
    before, path = ladder.view(), f"{ladder.path}/direct/"
    shown = browser.get(path).context["form"]
    form = {name: shown[name].value() for name in LeagueForm.base_fields}
    form = {name: value for name, value in form.items() if value is not False}
    assert browser.post(path, form | {"name": "New", "starts_at": "2030-07-01T12:00"}).url
    assert ladder.view() == before | {"name": "New"}
    browser.force_login(bo.user)
    assert browser.get(path).status_code == 404


def test_a_player_sees_their_division_needs_and_history(time, al, client):
    ladder = Ladder.started(al, players := club(6), division_size=3)
    client.force_login(players[5].user)

    def page(query=""):
        return " ".join(re.sub("<.*?>", " ", client.get(f"{ladder.path}/{query}").text).split())

    assert "Season 1, division 2" in page()
    assert "To be sure of going up, score 2 more." in page()
    assert "Season 1, division 1" in page("?division=-1&season=x")
    ladder.decide(), time.passes(seconds=1)
    assert "you finished in place 1 of 3. You go up." in page()
    ladder.order("start")
    assert "Season 2, division 1" in page("?season=" + "9" * 30)
    assert "Season 1, division 2" in page("?season=1")
    assert "Season 1 ▲ Up 2 1 3" in page()
    assert "Champions p2 Season 1" in page()


def test_it_links_to_its_club_until_that_closes(client, al):
    home = Club(al)
    page, link = f"{Ladder(al, club=home.id).path}/", f'href="{home.path}/"'
    assert link in client.get(page).text
    al.delete(home.path)
    assert link not in client.get(page).text
