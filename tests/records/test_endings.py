"""However a match ends on the site, its record verifies."""

from dataclasses import replace

import pytest
from django.utils import timezone

from games.actions.matches.resign import resign
from games.actions.players.moderation import annul
from games.actions.tournaments.tables import call_time
from games.actions.turn_based.turns import play_turn
from games.antsy.rules.ruleset import CURRENT, RULESETS
from games.models import Match
from games.queries.match import load_match
from games.records.fields import BadRecord
from games.records.format import sealed
from games.serializers.match import match_json
from tests.antsy.support.advice import play_on
from tests.records.golden import ANTSY, load
from tests.support.client import start, start_past_setup
from tests.support.event import Event
from tests.support.records import verify
from tests.support.table import LiveTable


@pytest.fixture
def verified(stranger):
    def check(match, status, ended_by):
        record = stranger.get(f"/matches/{match['id']}/record")
        assert (record["status"], record["result"]["ended_by"]) == (status, ended_by)
        finding = verify(record, stranger.view(match)["seed_hash"])
        return record | {"on_trust": " ".join(finding.on_trust)}

    return check


def tournament_table(*players, **fields):
    event = Event.started(players[0], players, rated=True, table_size=len(players), **fields)
    (table,) = event.tables()
    seated = [event.players[name] for name in table["players"]]
    return event, seated[0].view({"id": table["match"]}), seated


def test_a_whole_antsy_match_shows_the_hands_that_were_really_held(al, bo, verified):
    golden, match = load(ANTSY), al.create(rated=True, options={"ruleset": "antsy-1"})
    Match.objects.update(seed=golden["seed"])
    bo.join(match)
    loaded, held = load_match(match["id"]), []
    dealt = loaded.position.hands
    for entry in golden["history"]:
        user_id = loaded.seat_numbered(entry["seat"]).user_id
        loaded, _ = play_turn(match["id"], user_id, entry["turn"], entry["steps"], timezone.now())
        state = match_json(loaded, user_id)["state"]
        held.append({"hand": state["hand"], "forbidden": state["rondel"]["forbidden"]})
    record = verified(match, "finished", "colony")
    assert record["deal"]["hands"] == [list(hand) for hand in dealt]
    assert [entry["after"] for entry in record["history"]] == held
    assert record["on_trust"] == ""

    annul(match["id"], timezone.now())
    assert "annulled" in verified(match, "aborted", "annulled")["on_trust"]


def test_the_round_limit(al, bo, verified, monkeypatch):
    monkeypatch.setitem(RULESETS, CURRENT.name, replace(CURRENT, round_limit=1))
    match, seated = start(al, bo)
    verified(play_on(match, seated), "finished", "round_limit")


@pytest.mark.parametrize(("rated", "status"), [(False, "aborted"), (True, "finished")])
def test_resigning_in_setup(al, bo, verified, rated, status):
    verified(bo.resign(start(al, bo, rated=rated)[0]), status, "resign")


def test_leaving_out_of_turn_and_timing_out(time, al, bo, cy, verified):
    match, seated = start_past_setup(al, bo, cy, turn_seconds=60)
    seated[2].resign(match)
    time.passes(seconds=61)
    assert verified(match, "finished", "timeout")["result"]["places"] == [2, 1, 3]


def test_the_rulebooks_first_player(al, bo, cy, verified):
    match = al.create(seats=3, options={"first_player": "rulebook"}, burned_ants=True)
    bo.join(match), cy.join(match), cy.resign(match)
    record = verified(match, "aborted", "resign")
    assert record["players"][0]["seat"] == 2
    assert "burned" not in str(record)


@pytest.mark.parametrize("game", ["antsy", "speedy_ants"])
def test_tables_that_never_started(time, al, bo, verified, game):
    verified(al.resign(al.create(game=game)), "aborted", "cancelled")
    declined, annulled, ignored = (al.create(game=game, invite=["bo"]) for _ in range(3))
    verified(bo.post(f"/matches/{declined['id']}/decline"), "aborted", "declined")
    annul(annulled["id"], time.now)
    verified(annulled, "aborted", "annulled")
    time.passes(days=8)
    verified(ignored, "aborted", al.view(ignored)["ended_by"])


def test_a_tournaments_no_show(time, al, bo, verified):
    _, match, _ = tournament_table(al, bo, turn_seconds=60)
    time.passes(seconds=61)
    record = verified(match, "finished", "timeout")
    assert (record["stakes"], record["rated"]) == ("tournament", False)
    assert "pairing" in record["on_trust"]


@pytest.mark.parametrize("turns", [0, 1, 8])
def test_a_tournaments_time_limit(time, al, bo, cy, verified, turns):
    _, match, seated = tournament_table(al, bo, cy)
    play_on(match, seated, turns)
    seated[2].resign(match)
    call_time(match["id"], time.now)
    verified(match, "finished", "time_limit")


@pytest.mark.parametrize("game", ["antsy", "speedy_ants"])
def test_a_cancelled_tournament(al, bo, verified, game):
    event, match, _ = tournament_table(al, bo, game=game)
    event.order("cancel")
    verified(match, "aborted", "tournament_cancelled")


def test_a_tournament_race_with_a_no_show_and_a_time_limit(al, bo, cy, verified):
    _, match, _ = tournament_table(al, bo, cy, game="speedy_ants")
    table = LiveTable(match, al, bo)
    table.begin(), table.wait(120), table.wait(3.5)
    table.grab(al), table.wait(1), table.wait(3)
    call_time(table.id, table.now)
    record = verified(match, "finished", "time_limit")
    assert [entry["kind"] for entry in record["history"]] == ["timeout", "round"]


def test_a_rated_race_that_became_unrated(al, bo, verified):
    end = LiveTable.racing(al, bo, rated=True).win(al, reaction=100)
    assert verified(end, "finished", end["ended_by"])["rated"] is False


def test_practice_finished_and_given_up(al, verified):
    table = LiveTable(al.post("/practice", {}, 201), al)
    table.begin()
    verified(table.win(al), "finished", "last_ant")
    verified(al.resign(al.post("/practice", {}, 201)), "aborted", "resign")


def test_a_race_that_nobody_was_ready_for(al, bo, verified):
    table = LiveTable(start(al, bo, game="speedy_ants")[0], al, bo)
    table.wait(61)
    verified(table.match, "aborted", "not_ready")


def test_an_ant_returned_by_an_outage_and_a_race_abandoned(al, bo, verified):
    table = LiveTable.racing(al, bo, options={"count": "own"})
    table.crash(10)
    table.connect(al), table.connect(bo), table.wait(1), table.wait(3.5)
    table.grab(al), table.wait(1)
    table.disconnect(al), table.disconnect(bo), table.wait(61)
    record = verified(table.match, "aborted", "abandoned")
    assert [entry["void"] for entry in record["history"][:2]] == [True, False]


def test_a_void_round_is_in_the_record_and_cannot_be_given_a_winner(al, bo, verified):
    table = LiveTable.racing(al, bo)
    table.grab(al, 900, report=900), table.grab(bo, 850, report=850, late=300), table.wait(3)
    table.grab(bo), table.wait(1)
    record = verified(al.resign(table.match), "finished", "resign")
    void, played, _ = record["history"]
    assert (void["void"], void["winner"], len(void["grabs"])) == (True, None, 2)
    assert (played["round"], played["void"], played["ant"] != void["ant"]) == (2, False, True)
    for entry, lie in [(void, {"winner": 0}), (void, {"void": False}), (played, {"void": True})]:
        history = [each | lie if each is entry else each for each in record["history"]]
        with pytest.raises(BadRecord, match="winner"):
            verify(sealed(record | {"history": history}))


def test_a_leavers_right_grab_does_not_win(al, bo, cy, verified):
    table = LiveTable.racing(al, bo, cy)
    table.grab(cy, 500)
    resign(table.id, cy.user.pk, table.now)
    table.grab(bo, 600)
    resign(table.id, bo.user.pk, table.now)
    _, round_, _ = verified(table.match, "finished", "resign")["history"]
    assert ([grab["right"] for grab in round_["grabs"]], round_["winner"]) == ([True, True], None)


def test_a_leaving_that_closes_the_winning_round_is_stored(al, bo, verified):
    table = LiveTable.racing(al, bo)
    seat = table.seat(al)
    while not replace(t := table.race.table, won=[(*t.won[seat], t.ant)] * 2).winning_set(seat):
        table.grab(al), table.wait(1), table.wait(3)
    table.grab(al)
    resign(table.id, bo.user.pk, table.now)
    record = verified(table.match, "finished", "resign")
    assert [(e["kind"], e["seat"]) for e in record["history"][-2:]] == [
        ("round", seat),
        ("resign", 1 - seat),
    ]
    record["history"][-1]["seat"] = seat
    with pytest.raises(BadRecord, match="over already"):
        verify(record)


def test_a_margin_over_a_bot_that_never_grabbed(al, verified, monkeypatch):
    monkeypatch.setattr(
        "games.speedy_ants.game.plan_grab", lambda table, seat, *_: (table.target(seat), 5000)
    )
    table = LiveTable(al.create(game="speedy_ants", bots=["easy"]), al)
    table.begin()
    table.grab(al, 900), table.wait(1)
    resign(table.id, al.user.pk, table.now)
    assert verified(table.match, "finished", "resign")["history"][0]["margin_ms"] == 4100
