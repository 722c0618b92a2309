"""A table's result reads the same everywhere, also when it was stored before an upgrade."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from games.actions.matches.rerating import recompute_ratings
from games.actions.players.moderation import annul
from games.models import Match, Rating, Seat, Table
from tests.support.client import Player, start, start_past_setup
from tests.support.event import Event
from tests.support.records import verify
from tests.support.table import LiveTable


def one_table(director, *players, **fields):
    event = Event.started(
        director, players, rated=True, rounds=1, table_size=len(players), **fields
    )
    (table,) = event.tables()
    return event, {"id": table["match"]}, [event.players[name] for name in table["players"]]


def places(viewer, match):
    return [player["place"] for player in viewer.view(match)["players"]]


def records(players, game="antsy"):
    """Each one's matches played and won."""
    return [tuple(p.get(f"/players/{p.name}")["records"][game].values()) for p in players]


def head_to_head(player, rival):
    return tuple(player.get(f"/players/{rival.name}")["head_to_head"]["antsy"].values())


@pytest.mark.parametrize("game", ["antsy", "speedy_ants"])
def test_a_table_that_never_played_is_in_nobodys_wins(time, al, bo, cy, client, game):
    event, match, seated = one_table(al, bo, cy, game=game)
    event.order("end-round")
    assert (places(al, match), records(seated, game)) == ([None, None], [(0, 0), (0, 0)])
    assert (al.view(match)["unrated_reason"], head_to_head(bo, cy)) == ("director", (0, 0, 0))
    pages = [client.get(f"/players/{player.name}/").text for player in seated]
    assert ("No-show" in pages[0], any(">Won<" in page for page in pages)) == (True, False)
    assert not any("came first" in notice["text"] for notice in bo.get("/notices")["results"])
    assert "[null,null]" in verify(al.get(f"/matches/{match['id']}/record")).on_trust[-1]


def test_a_walkover_scores_but_is_no_win(time, al, bo, cy):
    event, match, (absent, present) = one_table(al, bo, cy, turn_seconds=60)
    time.passes(seconds=61), time.passes(seconds=1)
    assert event.points() == {present.name: 1, absent.name: 0}
    assert (records([absent, present]), al.view(match)["unrated_reason"]) == (
        [(0, 0)] * 2,
        "no_show",
    )


def test_a_round_that_runs_out_before_the_first_ant_is_not_played(time, al, bo, cy):
    _, match, seated = one_table(al, bo, cy, game="speedy_ants", round_seconds=600)
    table = LiveTable(match, bo, cy)
    table.begin(), table.wait(601)
    assert al.view(match)["unrated_reason"] == "not_played"
    assert records(seated, "speedy_ants") == [(0, 0), (0, 0)]


def test_those_who_came_keep_their_result(time, al, bo, cy):
    _, match, seated = one_table(al, al, bo, cy, turn_seconds=60)
    time.passes(seconds=61)
    end = seated[1].resign(match)
    assert (places(al, match), records(seated)) == ([None, 2, 1], [(0, 0), (1, 0), (1, 1)])
    assert [player["unrated_reason"] for player in end["players"]] == ["no_show", None, None]


def test_a_correction_shows_everywhere_and_moves_no_rating(time, al, bo, cy, client):
    event, match, (first, second) = one_table(al, bo, cy)
    before = first.resign(match)
    time.passes(seconds=1)
    event.order("correct", match=match["id"], places={first.name: 1, second.name: 2})

    after = first.view(match)
    assert (places(al, match), after["corrected"]) == ([1, 2], True)
    assert after["version"] > before["version"]
    assert (records([first, second]), head_to_head(first, second)) == ([(1, 1), (1, 0)], (1, 0, 0))
    assert first.get("/matches?mine=true")["results"][0]["players"] == after["players"]
    assert first.get("/me/export")["matches"][0]["match"] == after
    assert [">Won<" in client.get(f"/players/{p.name}/").text for p in (first, second)] == [
        True,
        False,
    ]
    record = al.get(f"/matches/{match['id']}/record")
    assert (record["result"]["places"], record["result"]["counted_places"]) == ([2, 1], [1, 2])
    assert "[1,2]" in verify(record).on_trust[-1]

    event.order("correct", match=match["id"], places={first.name: 1, second.name: None})
    assert records([first, second]) == [(0, 0), (0, 0)]
    assert (recompute_ratings("antsy"), Rating.objects.get(user=second.user).skill.rating) == (
        0,
        1579,
    )


def test_a_director_can_give_an_unplayed_table_a_result(time, al, bo, cy):
    event, match, seated = one_table(al, bo, cy)
    event.order("end-round"), time.passes(seconds=1)
    event.order("correct", match=match["id"], places={seated[0].name: 1, seated[1].name: 2})
    assert records(seated) == [(1, 1), (1, 0)]
    assert not any(player["no_show"] for player in al.view(match)["players"])


def test_annulling_takes_the_win_out_of_the_standings_too(time, al, bo, cy):
    event, match, seated = one_table(al, bo, cy)
    bo.resign(match), time.passes(seconds=1)
    annul(match["id"], time.now)
    assert (event.points(), records(seated)) == ({"bo": 0.5, "cy": 0.5}, [(0, 0), (0, 0)])


def test_a_table_of_a_person_and_a_bot_says_why_it_is_unrated(al, bo):
    _, match, _ = one_table(al, bo, Player("robot", is_bot=True), allow_bots=True)
    assert al.view(match)["unrated_reason"] == "bots"


def test_the_migration_tells_stored_results_as_new_ones_are_told(time, al, bo, cy):
    event, corrected, (first, second) = one_table(al, bo, cy)
    first.resign(corrected), time.passes(seconds=1)
    event.order("correct", match=corrected["id"], places={first.name: 1, second.name: 2})
    event, annulled, (first, _) = one_table(al, al, cy)
    first.resign(annulled), time.passes(seconds=1), annul(annulled["id"], time.now)
    event.order("correct", match=annulled["id"], places={"al": 1, "cy": 2})
    assert (event.points(), places(al, annulled)) == ({"al": 1, "cy": 0}, [None, None])
    event, stopped, seated = one_table(al, bo, cy)
    seated[0].idle(stopped), seated[1].idle(stopped), event.order("end-round")
    one_table(al, bo, cy, turn_seconds=60), one_table(al, bo, cy, round_seconds=600)
    one_table(al, bo, Player("robot", is_bot=True), allow_bots=True)
    time.passes(seconds=601), time.passes(seconds=1)
    bo.resign(start_past_setup(al, bo, rated=True)[0])
    match, seated = start(al, cy, rated=True)
    for player in seated * 5:
        player.idle(match)
    cy.resign(match)
    for reaction in (100, 900):
        LiveTable.racing(al, bo, rated=True).win(al, reaction=reaction)

    def stored():
        return [
            list(model.objects.order_by("pk").values()) for model in (Match, Seat, Rating, Table)
        ]

    expected = stored()
    Match.objects.update(unrated_reason="", corrected=False), Rating.objects.update(opponents=0)
    Seat.objects.update(place=F("played_place"))
    Seat.objects.update(played_place=None, barely_played=False, unrated_reason="")
    Seat.objects.filter(match=annulled["id"]).update(barely_played=True)
    migration = import_module("games.migrations.0004_counted_places")
    migration.note_rated_matches(apps, None), migration.settle_tables(apps, None)
    assert stored() == expected


@pytest.mark.parametrize("order", ["end-round", "disqualify", "cancel"])
@pytest.mark.parametrize("leader", ["al", "bo"])
def test_a_director_can_neither_void_their_loss_nor_call_their_win(al, bo, order, leader):
    event, match, _ = one_table(al, al, bo, game="speedy_ants")
    table = LiveTable(match, al, bo)
    table.begin(), table.grab(event.players[leader]), table.wait(1)
    event.order(order, **({"player": "bo"} if order == "disqualify" else {}))
    ratings = {each["username"]: each["rating_after"] for each in al.view(match)["players"]}
    if leader == "bo":
        assert ratings["al"] < 1500 < ratings["bo"]
    else:
        assert ratings == {"al": None, "bo": None}


@pytest.mark.parametrize("game", ["antsy", "speedy_ants"])
@pytest.mark.parametrize("how", ["withdraw", "disqualify"])
def test_leaving_the_event_before_play_is_nobodys_win(time, al, bo, cy, game, how):
    event, _, _ = one_table(al, bo, cy, game=game)
    cy.post(f"{event.path}/withdraw") if how == "withdraw" else event.order(how, player="cy")
    time.passes(seconds=1)
    assert (records([bo, cy], game), event.points()["bo"]) == ([(0, 0), (0, 0)], 1)
