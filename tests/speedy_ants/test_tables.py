"""Races as they are stored: results, outages and tables that nobody tends."""

import json
from datetime import timedelta

import pytest

from accounts.models import User
from games.actions.live.leases import renew_lease
from games.actions.live.table import Need
from games.actions.matches.resign import resign
from games.core.instants import to_ms
from games.queries import unstored
from games.serializers.match import match_text
from games.speedy_ants.models import FairPlayFlag
from tests.support.client import Player, start
from tests.support.event import Event
from tests.support.table import LiveTable


def places(match):
    return {player["username"]: player["place"] for player in match["players"]}


def test_a_whole_match_has_a_history_and_replays(al, bo, stranger):
    table = LiveTable.racing(al, bo)
    table.grab(bo, 500, miss_by=1)
    end = table.win(al)
    assert (end["status"], places(end)) == ("finished", {"al": 1, "bo": 2})
    assert end["ended_by"] in ("seven_colours", "five_of_a_colour")

    first, *_ = history = stranger.history(end)
    assert [(entry["kind"], entry["round"]) for entry in history] == [
        ("round", n + 1) for n in range(end["turn"])
    ]
    assert (first["seat"], first["winner"]) == (end["you"], end["you"])
    assert [(grab["reaction_ms"], grab["right"]) for grab in first["grabs"]] == [
        (500, False),
        (900, True),
    ]
    states = [al.get(f"/matches/{table.id}/states/{n}")["state"] for n in range(end["turn"] + 1)]
    assert [len(state["won"][end["you"]]) for state in states] == list(range(len(states)))
    assert states[-1] == end["state"]
    assert not FairPlayFlag.objects.exists()


@pytest.mark.parametrize(
    ("how", "reason"), [({"report": 0}, "false_reports"), ({"reaction": 100}, "too_fast")]
)
def test_a_flagged_winner_makes_the_match_unrated(al, bo, client, how, reason):
    assert LiveTable.racing(al, bo, rated=True).win(al, **how)["rated"] is False
    flag = FairPlayFlag.objects.get()
    assert (flag.seat.user, flag.reason, flag.made_unrated) == (al.user, reason, True)

    client.force_login(al.user)
    assert client.get("/admin/games/fairplayflag/", follow=True).status_code == 403
    client.force_login(User.objects.create_superuser("staff", None))
    assert flag.evidence in client.get("/admin/games/fairplayflag/").text


def test_a_flagged_loser_does_not_spoil_the_winners_rating(al, bo):
    table = LiveTable.racing(al, bo, rated=True)
    for _ in range(5):
        table.grab(bo, 500, report=0, miss_by=1)
        table.grab(al)
        table.wait(3)
    assert table.win(al)["rated"] is True
    assert FairPlayFlag.objects.get().seat.user == bo.user


def test_a_flagged_runner_up_takes_nobodys_points(al, bo, cy):
    table = LiveTable.racing(al, bo, cy, rated=True)
    table.grab(bo), table.wait(3), table.wait(3)
    for _ in range(5):
        table.grab(bo, 500, report=0, miss_by=1), table.grab(al), table.wait(3), table.wait(3)
    players = sorted(table.win(al)["players"], key=lambda player: player["place"])
    assert [each["unrated_reason"] for each in players] == [None, "fair_play", None]
    assert [each["rating_after"] is None for each in players] == [False, True, False]


def test_bot_accounts_may_be_fast(fresh):
    one, other = Player("one", is_bot=True), Player("other", is_bot=True)
    assert LiveTable.racing(one, other, rated=True).win(one, reaction=5)["rated"] is True


def test_a_round_is_one_write_and_is_shown_meanwhile(al, bo, cy, django_assert_num_queries):
    table = LiveTable.racing(al, bo, cy)
    stored, refereed = table.row, table.refereed
    table.grab(al, miss_by=1), table.grab(bo)
    seen = al.view(table.match)
    assert (seen["state"]["phase"], seen["state"]["grabbed"]) == ("race", True)
    assert (seen["version"], table.row.version) == (stored.version + 3, stored.version)
    assert table.row.position["phase"] == "countdown"

    table.wait(0.1)
    row = table.row
    assert (row.turn, row.due_at) == (1, row.deadline)
    with django_assert_num_queries(0):
        assert refereed.advance(row.due_at) == Need.NOTHING
    assert refereed.timed_since


def test_a_referees_snapshots_equal_those_read_afresh(al, bo):
    table = LiveTable.racing(al, bo)
    for move in (lambda: table.grab(al), lambda: table.wait(1), lambda: table.wait(3)) * 2:
        move()
        assert json.loads(match_text(table.refereed.loaded, al.user.pk)) == al.view(table.match)


def test_a_referee_that_missed_a_change_is_fenced_off_and_loses_no_grab(al, bo, cy, monkeypatch):
    table = LiveTable.racing(al, bo, cy)
    table.grab(al)
    shown = al.view(table.match)["version"]
    monkeypatch.setattr(unstored, "_rounds", {})  # as in another process, with Redis emptied
    assert resign(table.id, cy.user.pk, table.now).match.version > shown
    table.now += timedelta(seconds=1)
    table.step(hears_of_changes=False)
    departure, verdict = al.history(table.match)
    assert (departure["kind"], verdict["winner"]) == ("resign", table.seat(al))


def test_a_referee_whose_lease_was_taken_stores_nothing(al, bo):
    old = LiveTable.racing(al, bo)
    old.grab(al)
    rival = LiveTable(old.match, bo)
    assert rival.refereed is None  # while the lease is held

    rival.now = old.now = old.now + timedelta(seconds=4)
    rival.connect(bo)
    old.step(hears_of_changes=False)
    assert old.refereed is None
    assert [(entry["void"], entry["winner"]) for entry in al.history(old.match)] == [(True, None)]


def test_leaving_or_resigning_does_not_void_a_lost_round(al, bo, cy):
    table = LiveTable.racing(al, bo, cy)
    table.grab(al)
    table.disconnect(bo)
    resign(table.id, cy.user.pk, table.now)
    table.wait(1)
    assert (table.race.verdict.void, table.race.verdict.winner) == (False, table.seat(al))


def test_a_round_that_a_resignation_closes_is_followed_by_a_whole_pause(al, bo, cy):
    table = LiveTable.racing(al, bo, cy)
    table.grab(al, miss_by=1), table.grab(bo, miss_by=1)
    table.wait(5)
    resign(table.id, cy.user.pk, table.now)
    table.wait(0.1)
    assert (table.race.phase, table.race.since) == ("pause", to_ms(table.now))


def test_time_in_the_queue_counts_against_nobody(al, bo):
    event = Event.started(al, [al, bo], game="speedy_ants", round_seconds=600)
    table = LiveTable({"id": event.tables()[0]["match"]}, al, bo)
    table.has_room = False
    table.begin()
    table.disconnect(bo)
    table.wait(3600)
    seen = al.view(table.match)
    assert (seen["state"]["phase"], seen["deadline"]) == ("queued", None)
    table.has_room = True
    table.wait(1), table.wait(3), table.wait(55)
    assert (table.row.status, table.race.table.round, table.race.table.left) == ("active", 1, ())
    assert table.row.queued_at is None


def test_a_minute_without_any_socket_is_a_forfeit_and_coming_back_stops_the_clock(al, bo):
    table = LiveTable.racing(al, bo)
    for seconds in (59, 59, 61):
        assert table.row.status == "active"
        table.disconnect(bo)
        table.wait(seconds)
        table.connect(bo)
    end = al.view(table.match)
    assert (end["ended_by"], places(end)) == ("timeout", {"al": 1, "bo": 2})
    assert al.history(end)[-1]["kind"] == "timeout"


def test_a_long_outage_costs_nobody_the_match_or_the_ant(al, bo):
    table = LiveTable.racing(al, bo)
    table.disconnect(bo)
    table.wait(19)
    table.crash(3600)
    state = al.view(table.match)["state"]
    assert (state["phase"], state["stack_size"], state["verdict"]["returned"]) == ("held", 35, True)
    table.wait(55)
    table.connect(al), table.connect(bo)
    table.wait(3.5)
    assert (table.race.phase, table.race.table.round, table.race.table.left) == ("race", 2, ())
    assert table.win(bo)["state"] == bo.get(f"/matches/{table.id}/states/{table.row.turn}")["state"]


def test_an_outage_restarts_the_ready_check(al, bo):
    table = LiveTable(start(al, bo, game="speedy_ants")[0])
    table.wait(50)
    table.crash(600)
    table.wait(59)
    assert table.row.status == "active"
    table.wait(2)
    assert (table.row.status, table.row.ended_by) == ("aborted", "not_ready")


def test_one_process_dying_is_an_outage_for_its_tables_alone(al, bo, cy):
    table, other = LiveTable.racing(al, bo), LiveTable.racing(al, cy)
    other.wait(2)
    assert table.race.phase == "race"
    other.wait(1.5)
    assert (table.race.phase, table.race.verdict.void, table.row.referee) == ("held", True, None)
    assert other.race.phase == "race"


def test_a_race_is_held_while_the_sweep_is_silent_as_it_is_without_redis(al, bo):
    table = LiveTable.racing(al, bo)
    table.disconnect(bo)  # and cannot get back in
    assert renew_lease(table.refereed.lease, table.now + timedelta(seconds=3)).site_is_down
    table.refereed.site_is_down = table.refereed.was_interrupted = True
    for _ in range(5):
        table.now += timedelta(seconds=30)
        table.step()
    assert (table.race.phase, table.race.table.round, table.race.table.left) == ("held", 1, ())
    table.refereed.site_is_down = False
    table.wait(1)
    table.connect(bo)
    assert table.race.phase == "countdown"


def test_resigning_leaves_the_others_racing(al, bo, cy):
    table = LiveTable.racing(al, bo, cy)
    for _ in range(2):
        resign(table.id, cy.user.pk, table.now)
    assert [entry["kind"] for entry in al.history(table.match)] == ["resign"]
    assert places(table.win(al)) == {"al": 1, "bo": 2, "cy": 3}


def test_a_bots_grab_is_the_same_when_a_round_has_to_be_stored_again(al):
    table = LiveTable(al.create(game="speedy_ants", bots=["hard", "easy"]), al)
    table.begin()
    planned = table.race.coming
    table.refereed.store(table.now)
    assert (len(planned), table.race.coming) == (2, planned)


def test_a_table_is_kept_while_someone_is_at_it_and_then_cleared_away(al):
    table = LiveTable(al.create(game="speedy_ants"), al)
    table.wait(3600)
    table.disconnect(al)
    table.wait(14 * 60)
    assert table.row.status == "open"
    table.wait(61)
    assert (table.row.status, table.row.ended_by) == ("aborted", "abandoned")
