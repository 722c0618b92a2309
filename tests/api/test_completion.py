"""Who finishes their matches, and tables and events that ask for it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions.players.moderation import annul
from games.models import Seat
from games.queries import completion
from games.queries.completion import Completion
from tests.antsy.support.forms import FORM
from tests.support.client import Player, against_bots, start, start_with_turn_of
from tests.support.event import Event


def record(player):
    return Completion(**player.get(f"/players/{player.name}")["completion"])


def time_out(time, late, other, times=1):
    matches = [start_with_turn_of(late, other, turn_seconds=60) for _ in range(times)]
    time.passes(seconds=60)
    return matches[0]


def test_what_counts_and_that_the_migration_counts_the_same(time, al, bo, cy):
    time_out(time, al, bo)
    al.resign(start_with_turn_of(al, bo))
    annul(time_out(time, al, bo)["id"], time.now)
    al.resign(start(al, bo)[0])  # called off during setup
    against_bots(al, turn_seconds=60), start_with_turn_of(al, bo)
    time_out(time, al, Player("robot", is_bot=True))
    al.resign(start_with_turn_of(al, bo, private=True))
    assert (record(al), record(bo)) == ((1, 1), (2, 0))
    al.resign(start_with_turn_of(al, bo, private=True, rated=True))
    assert (record(al), record(bo)) == ((2, 1), (3, 0))

    _, (absent, present) = start(cy, Player("dee"), turn_seconds=60)
    time.passes(seconds=60)
    assert (record(absent), record(present)) == ((0, 1), (0, 0))

    stored = Seat.objects.values_list("pk", "timed_out", "counted_at")
    before = list(stored.all())
    Seat.objects.update(timed_out=False, counted_at=None)
    import_module("games.migrations.0014_banks_and_completion").count_ended_matches(apps, None)
    assert list(stored.all()) == before


def test_only_recent_matches_count(time, al, bo, monkeypatch):
    monkeypatch.setattr(completion, "RECENT_MATCHES", 2)
    time_out(time, al, bo, times=2), time.passes(days=1)
    al.resign(start_with_turn_of(al, bo))
    assert record(al) == (1, 1)
    time.passes(days=90)
    assert record(al) == (1, 0)


def test_one_time_out_or_one_in_five_is_forgiven():
    assert all(Completion(*each).is_good for each in [(0, 0), (0, 1), (8, 2), (16, 4)])
    assert not any(Completion(*each).is_good for each in [(0, 2), (7, 2), (15, 5)])


@pytest.fixture
def lapsed(time, al):
    time_out(time, al, Player("dee"), times=2)


def test_a_table_refuses_a_bad_record_unless_invited(lapsed, al, bo, cy):
    table = bo.create(needs_good_record=True)
    assert "you let 2 of your last 2 matches time out" in al.join(table, 403)["detail"]
    assert [len(each.get("/matches?joinable=true")["results"]) for each in (al, cy)] == [0, 1]
    cy.join(table)
    al.join(bo.create(needs_good_record=True, invite=["al"]))


def test_an_event_refuses_one_by_page_and_api(lapsed, al, bo, cy, browser):
    event = Event(bo, [cy], needs_good_record=True)
    assert "for players who finish, and you" in event.join(al, 403)["detail"]
    assert "for players who finish, and you" in browser.post(f"{event.path}/", {"nonce": "n"}).text
    assert event.view()["entered"] == 1


@pytest.mark.parametrize("asker_is_first", [True, False])
def test_quick_pairing_keeps_one_from_those_who_ask(lapsed, al, bo, cy, asker_is_first):
    anyone, careful = {"game": "antsy"}, {"game": "antsy", "needs_good_record": True}
    al.post("/quick-play", careful, 403)
    requests = [(bo, careful), (al, anyone)][:: 1 if asker_is_first else -1]
    assert [each.post("/quick-play", terms)["status"] for each, terms in requests] == ["open"] * 2
    assert {p["username"] for p in cy.post("/quick-play", careful)["players"]} == {"bo", "cy"}


def test_pages_show_it_with_no_query_for_each_table(lapsed, al, bo, client):
    def lobby():
        with CaptureQueriesContext(connection) as queries:
            return client.get("/lobby/").text, len(queries)

    client.force_login(al.user)
    client.post("/matches/new/", FORM | {"needs_good_record": "on"})
    client.force_login(bo.user)
    assert "0 finished, 2 timed out" in client.get("/players/al/").text
    page, usual = lobby()
    assert ">0 finished, 2 timed out<" in page
    assert "for players who finish" in page
    Player("eve").join(Player("flo").create(seats=3)), Player("gus").create()
    page, queries = lobby()
    assert "flo: no recent matches" in page
    assert queries == usual
