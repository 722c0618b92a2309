"""Stored standings stay equal to freshly computed ones, and are read a page at a time."""

import re

import pytest

from games.actions.players import moderation
from games.actions.tournaments import standings
from games.models import StoredStandings
from games.pages.tournaments import tabs
from games.queries import tournaments as queries
from games.scoring.scoresheet import Scoresheet
from tests.support.client import Player
from tests.support.event import Event, club


@pytest.fixture
def all_are_large(monkeypatch):
    for module in (queries, standings):
        monkeypatch.setattr(module, "SMALL_EVENT", 0)


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_every_change_reaches_them(time, al, all_are_large, monkeypatch, format):
    players = club(6)
    event = Event.started(al, players, format=format)
    first, second, *_ = event.tables()
    places = {name: int(name == max(first["players"])) or 2 for name in first["players"]}

    def rename():
        players[0].user.username = "renamed"
        players[0].user.save()

    changes = [
        lambda: event.play_round(time),
        lambda: event.order("correct", match=first["match"], places=places),
        lambda: moderation.annul(second["match"], time.now),
        lambda: event.order("pause") and event.play_round(time),
        lambda: moderation.suspend(players[0].user, time.now),
        lambda: moderation.reinstate(players[0].user),
        lambda: event.join(Player("late"), None),
        lambda: players[3].post(f"{event.path}/withdraw"),
        lambda: event.order("disqualify", player="p2"),
        rename,
        lambda: players[1].post("/me/delete", {"username": "p1"}),
    ]
    for change in changes:
        change(), time.passes(seconds=1)
        with monkeypatch.context() as patch:
            patch.setattr(Scoresheet, "of", None)
            stored = event.view()
        with monkeypatch.context() as patch:
            patch.setattr(queries.LoadedTournament, "sheet", property(lambda s: s.fresh_sheet()))
            assert stored == event.view()
    assert {"renamed", f"Former player {players[1].user.pk}"} < event.points().keys()


def test_a_small_events_are_never_behind(time, al):
    event = Event.started(al, club(2), rounds=1)
    event.play_out(time), time.passes(seconds=1)
    assert StoredStandings.objects.count() == 1
    event.order("correct", match=event.tables()[0]["match"], places={"p0": 2, "p1": 1})
    assert event.points() == {"p0": 0, "p1": 1}


def test_a_large_events_rest_but_its_final_ones_come_with_its_end(
    time, al, all_are_large, monkeypatch
):
    monkeypatch.setattr(standings, "_SIZE_A_SECOND", 0.1)
    event = Event.started(al, club(4), rounds=1)
    time.passes(seconds=1)
    first, second = event.tables()
    event.decide(first), time.passes(seconds=1)
    behind = event.view()
    assert (behind["rounds"][0]["tables"][0]["places"] is None, max(event.points().values())) == (
        False,
        0,
    )
    time.passes(seconds=40)
    assert (event.view()["version"], sum(event.points().values())) == (behind["version"] + 1, 1)
    event.decide(second), time.passes(seconds=1)
    assert (event.view()["status"], sum(event.points().values())) == ("finished", 2)


@pytest.mark.parametrize("tab", ["standings", "crosstable", "pairings", "bracket"])
def test_pages_hold_everybody_between_them_and_lead_to_the_viewer(al, client, monkeypatch, tab):
    for name, size in {"_ROWS": 4, "_TABLES": 2, "_OPENING_TABLES": 2}.items():
        monkeypatch.setattr(tabs, name, size)
    event = Event.started(al, club(8), format="knockout")

    def page(number):
        text = client.get(f"{event.path}/?tab={tab}&page={number}").text
        return text.partition('id="tabs"')[2].partition("</section>")[0]

    first, second = (set(re.findall(r">(p\d)<", page(number))) for number in ("junk", 99))
    assert (len(first), len(second), len(first | second)) == (4, 4, 8)
    client.force_login(event.players[min(second)].user)
    assert ('page=2#tabs">Find me' in page(1), "Find me" in page(2)) == (True, False)
