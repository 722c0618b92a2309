"""The title and the picture into which a link unfurls."""

import pytest
from django.test import Client

from accounts.models import User
from games.core.drawing import read_picture
from games.models import Match
from games.outbound.thinking import ThinkingFailed
from games.pages.public import pictures
from tests.antsy.support.advice import play_on
from tests.support.client import Player, start
from tests.support.club import Club
from tests.support.identity import meta_of
from tests.support.table import LiveTable


@pytest.fixture
def drawn(monkeypatch):
    """Each SVG that was to be drawn. It stands in for its PNG."""
    asked = []
    monkeypatch.setattr(pictures, "think", lambda _, svg: asked.append(svg) or svg.encode())
    return asked


def unfurled(path, browser=None):
    meta = meta_of((browser := browser or Client()).get(path))
    picture = browser.get(meta["og:image"])
    assert (picture.status_code, picture["Content-Type"]) == (200, "image/png")
    return meta["og:title"], picture.content


def page_of(match):
    return f"/matches/{match['id']}/"


def test_each_game_and_the_puzzle_show_their_actual_board(time, al, bo):
    (match, seated), race = start(al, bo), LiveTable.racing(al, bo)
    title, before = unfurled(page_of(match))
    assert title == "Antsy with al and bo"
    play_on(match, seated, 6)
    others = (page_of(match), page_of(race.match), "/", "/speedy-ants/daily/", "/puzzles/")
    found = [before, *(unfurled(path)[1] for path in others)]
    assert {read_picture(each)[1:] for each in found} == {("image/png", 1200, 630)}
    assert len(set(found)) == len(found)


def test_secrets_change_no_picture_even_for_a_player(time, drawn, browser, al, bo):
    (match, seated), race = start(al, bo), LiveTable.racing(al, bo)
    paths = page_of(play_on(match, seated, 6)), page_of(race.match)
    before = [unfurled(path) for path in paths]
    stored = Match.objects.get(pk=match["id"])
    stored.position["deck"].reverse(), stored.position["hands"].reverse()
    stored.seed = "0" * 64
    stored.save()
    race.grab(al, miss_by=1)
    pictures._kept.clear()
    assert [unfurled(path, browser) for path in paths] == before
    assert len(drawn) == 4


def test_private_matches_and_childrens_show_nothing(drawn, browser, al, bo, cy):
    _, usual = unfurled("/rules/")
    in_club = al.create(club=Club(al, [bo], private=True).id)
    bo.join(in_club)
    unlisted, childs = start(al, bo, private=True)[0], start(al, cy)[0]
    User.objects.filter(pk=cy.user.pk).update(safe_mode=True)
    for match in (in_club, unlisted, childs):
        assert unfurled(page_of(match), browser) == ("A match of Antsy", usual)
        assert browser.get(f"{page_of(match)}preview.png").status_code == 404
    assert unfurled(page_of(in_club)) == unfurled("/matches/AAAAAAAAAAAA/")
    for path in (
        f"{page_of(al.create())}preview.png",
        "/previews/chess.png",
        "/puzzles/a/preview.png",
    ):
        assert browser.get(path).status_code == 404


def test_a_newcomers_name_is_in_no_title(drawn, al):
    match, _ = start(al, Player("buy-pills", trust="new"))
    assert unfurled(page_of(match))[0] == "A match of Antsy"


def test_pictures_are_kept_but_only_so_many(drawn, client, fresh, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_KEPT", 1)
    for game in ("antsy", "antsy", "speedy_ants", "speedy_ants", "antsy"):
        assert client.get(f"/previews/{game}.png?v={len(drawn)}").status_code == 200
    assert (len(drawn), len(pictures._kept)) == (3, 1)


def test_a_busy_site_gives_its_icon_at_once(time, drawn, client, monkeypatch):
    def ask(address="10.0.0.1"):
        pictures._kept.clear()
        answer = client.get("/previews/antsy.png", REMOTE_ADDR=address)
        if answer.status_code != 200:
            assert answer["Location"].endswith("icon-512.png")
            assert "no-store" in answer["Cache-Control"]
        return answer.status_code

    with pictures._threads, pictures._threads:
        assert (ask(), drawn) == (302, [])
    time.passes(minutes=1)
    monkeypatch.setattr(pictures, "FOR_AN_ADDRESS", pictures.FOR_AN_ADDRESS._replace(most=1))
    monkeypatch.setattr(pictures, "FOR_ALL", pictures.FOR_ALL._replace(most=2))
    assert [ask(f"10.0.0.{n}") for n in (1, 1, 1, 2, 3)] == [200, 302, 302, 200, 302]
    time.passes(minutes=1)

    def fail(*_):
        raise ThinkingFailed

    monkeypatch.setattr(pictures, "think", fail)
    assert ask() == 302
