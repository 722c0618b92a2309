"""Daily runs over real sockets."""

import json
import signal

import pytest
from websockets.exceptions import InvalidStatus

from tests.speedy_ants.support.daily import play_at
from tests.speedy_ants.support.racer import target
from tests.support.site import next_frame, running_site
from tests.support.together import at_once, statuses

NEARLY_OUT_OF_TIME = """
from datetime import UTC, datetime, timedelta
from games.speedy_ants.models import DailyRun
DailyRun.objects.filter(pk="{id}").update(ant_out_at=datetime.now(UTC) - timedelta(seconds=18))
"""


def connect(player, run):
    path = f"/ws/daily-race/runs/{run['id']}"
    return player.site.connect(path, Authorization=f"Bearer {player.token}")


def send(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


def until(socket, kind, phase=None):
    while True:
        frame = next_frame(socket)
        if frame["type"] == kind and (phase is None or frame["state"]["phase"] == phase):
            return frame


def race_on(socket):
    send(socket, "ready")
    return until(socket, "run", "race")["state"]


def grab(socket, state):
    send(socket, "grab", round=state["round"], card=target(state))
    return until(socket, "verdict")


def test_one_try_through_a_second_tab_and_a_cut(site):
    al, bo = site.players(2)
    tabs = at_once([(al, "/daily-race/runs", {})] * 2)
    assert statuses(tabs) == [200, 201]
    run = tabs[0].json()
    play_at(site, run, ants=18)
    with pytest.raises(InvalidStatus):
        connect(bo, run)
    with connect(al, run) as first, connect(al, run) as second:
        assert next_frame(first)["state"]["anthill"] == []
        send(first, "ready")
        countdown = until(first, "run", "countdown")["state"]
        assert (len(countdown["anthill"]), countdown["ant"]) == (39, None)
        state = until(first, "run", "race")["state"]
        send(first, "grab", round=20, card=1)
        assert until(first, "error")["code"] == "too_early"
        assert race_on(second) == state
        assert until(first, "run", "ready")["state"]["ant"] is None
        send(first, "grab", round=19, card=1)
        assert until(first, "error")["code"] == "match_not_active"
        assert grab(second, state)["winner"] == 0
        state = until(second, "run", "race")["state"]
    with connect(al, run) as third:
        waiting = next_frame(third)
        assert waiting["state"]["ant"] is None
        assert race_on(third) == state
        (last,) = grab(third, state)["grabs"]
        assert last["reaction_ms"] >= 20_000 - waiting["ms_left"] - 1  # its clock ran on
        assert len(until(third, "run", "over")["splits"]) == 20
    assert al.get("/daily-race/board")["you"]["mistakes"] == 0


def test_no_ant_is_revealed_after_one_that_ran_out(site):
    (al,) = site.players(1)
    run = al.post("/daily-race/runs", expect=201)
    site.shell(NEARLY_OUT_OF_TIME.format(**run))
    with connect(al, run) as socket:
        next_frame(socket), send(socket, "ready")
        frame = until(socket, "run", "ready")
    assert (frame["splits"][-1], frame["ms_left"]) == ({"ms": 20_000, "right": False}, None)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_an_outage_costs_nothing(tmp_path, how):
    with running_site(tmp_path) as site:
        (al,) = site.players(1)
        run = al.post("/daily-race/runs", expect=201)
        with connect(al, run) as socket:
            lost = race_on(socket)
            site.process.send_signal(how)
            site.process.wait()
        site.kill(), site.start()
        with connect(al, run) as socket:
            state = race_on(socket)
            assert state["verdict"]["void"]
            assert (state["stack_size"], state["ant"] != lost["ant"]) == (19, True)
        assert al.get(f"/daily-race/runs/{run['id']}")["splits"] == []
