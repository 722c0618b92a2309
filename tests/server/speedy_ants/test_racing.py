"""Races over real sockets. Where a test sleeps, it only ever needs at least that long to pass."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.sockets.live.admission import ALWAYS_ADMITTED
from tests.speedy_ants.support.racer import BRISK, Racer, begin, target
from tests.support.client import start
from tests.support.site import PATIENCE, RemotePlayer, Site, running_site


@pytest.fixture
def sit():
    with ExitStack() as sockets:
        yield lambda player, match: Racer(sockets.enter_context(player.socket(match)))


def race_to_the_end(racers, players):
    """All grab at once, every round. Returns the verdicts."""
    verdicts = []
    while racers[0].match["status"] == "active":
        for racer in racers:
            racer.until(phase="race")
        for racer in racers:
            racer.grab()
        verdict, *others = [racer.next("verdict") for racer in racers]
        assert others == [verdict] * len(others)
        assert verdict.pop("type")
        assert verdict.items() <= players[0].history(racers[0].match)[verdict["round"] - 1].items()
        if not verdict["void"]:  # as it may be on a busy machine
            best = min(verdict["grabs"], key=lambda grab: grab["reaction_ms"])
            assert (best["right"], best["seat"]) == (True, verdict["winner"])
        verdicts.append(verdict)
        for racer in racers:
            racer.next("snapshot")
    return verdicts


def win_a_round(winner, loser):
    """Whom each is told has won. A round that a busy machine voids is played again."""
    for _ in range(10):
        loser.grab(miss_by=1), winner.grab()
        verdicts = [racer.next("verdict") for racer in (winner, loser)]
        winner.next("snapshot"), loser.next("snapshot")
        if not verdicts[0]["void"]:
            break
    return [verdict["winner"] for verdict in verdicts]


def test_six_race_at_once_and_each_gets_the_one_verdict(site, sit):
    players = site.players(6)
    match, racers = begin(sit, *players)
    with site.socket(match) as socket:
        watcher = Racer(socket)
        assert watcher.refusal("ready") == "forbidden"
        verdicts = race_to_the_end(racers, players)
        watcher.until(phase="over")
    end = racers[0].match
    assert (end["status"], end["turn"]) == ("finished", len(verdicts))
    assert max(len(verdict["grabs"]) for verdict in verdicts) == 6
    assert sum(map(len, end["state"]["won"])) == sum(not each["void"] for each in verdicts)
    for kind in ("reveal", "verdict"):
        rounds = [frame["round"] for frame in watcher.seen if frame["type"] == kind]
        assert rounds == list(range(1, len(verdicts) + 1))


def test_bad_frames_get_an_error_and_change_nothing(site, sit):
    al, bo = site.players(2)
    match = al.create(**BRISK)
    racer = sit(al, match)
    assert racer.refusal("ready") == "match_not_active"
    other = sit(bo, match)
    bo.join(match)
    racer.next("snapshot"), other.next("snapshot")
    assert racer.refusal("grab", round=1, card=5) == "too_early"
    racer.send("ready"), other.send("ready")
    assert racer.refusal("ready") == "already_ready"

    racer.until(phase="race")
    before = al.view(match)
    for fields in [{}, {"card": 0}, {"card": 40}, {"card": "5"}, {"card": True}, {"round": 1.5}]:
        assert racer.refusal("grab", **{"round": 1, **fields}) == "invalid"
    for report in ("fast", float("nan"), [1]):
        assert racer.refusal("grab", round=1, card=5, reaction_ms=report) == "invalid"
    assert racer.refusal("grab", round=2, card=5) == "too_early"
    assert racer.refusal("grab", round=1, card=5, padding="x" * 1_000_000) == "too_large"
    assert racer.refusal("pong", id=10**6) == racer.refusal("dance") == "invalid"
    assert al.view(match) == before

    racer.grab(miss_by=1, reaction_ms=10**400)
    assert racer.refusal("grab", round=1, card=target(before["state"])) == "already_grabbed"
    other.grab()
    assert [grab["right"] for grab in racer.next("verdict")["grabs"]] == [False, True]
    assert racer.refusal("grab", round=1, card=5) == "too_late"


def test_another_tab_or_a_lie_gives_no_second_grab_and_no_fresh_timer(site, sit):
    al, bo = site.players(2)
    match, (first_tab, liar) = begin(sit, al, bo)
    first_tab.grab(miss_by=1)
    first_tab.until(grabbed=True)
    second_tab = sit(al, match)
    assert second_tab.match["state"]["grabbed"]
    second_tab.grab()
    assert second_tab.next("error")["code"] == "already_grabbed"

    liar.socket.close()
    time.sleep(1)
    liar = sit(bo, match)
    liar.grab(reaction_ms=0)
    verdict = second_tab.next("verdict")
    assert verdict["winner"] == liar.seat
    assert verdict["grabs"][1]["reaction_ms"] >= 1000 - 80


def test_a_slow_line_is_measured_shown_and_made_up_for(site, sit):
    al, bo = site.players(2)
    match, _ = start(al, bo, **BRISK)
    near, far = sit(al, match), sit(bo, match)
    pings = [far.next("ping") for _ in range(5)]
    time.sleep(0.35)
    for ping in pings:
        far.send("pong", id=ping["id"])
    while max(line["round_trip_ms"] or 0 for line in near.next("connections")["players"]) < 300:
        pass
    while not (slow := [x for x in far.next("connections")["players"] if x["unrefunded_ms"]]):
        pass
    assert [line["round_trip_ms"] - line["unrefunded_ms"] for line in slow] == [300]
    near.send("ready"), far.send("ready")
    far.until(phase="race")
    far.grab(reaction_ms=0)
    near.grab(miss_by=1)
    assert near.next("verdict")["winner"] == far.seat
    script = f"print(Turn.objects.get(match={match['id']!r}, number=0).verdict)"
    assert "'allowance_ms': 300" in site.shell(script)


def test_a_bot_grabs_in_its_own_time(site, sit):
    (al,) = site.players(1)
    racer = sit(al, al.create(**BRISK, bots=["hard"]))
    racer.send("ready")
    racer.grab(miss_by=1)
    (grab,) = [grab for grab in racer.next("verdict")["grabs"] if grab["seat"] != racer.seat]
    assert grab["reaction_ms"] > 450


def test_people_who_queue_at_the_same_moment_share_a_table(site):
    players = site.players(8)
    with ThreadPoolExecutor(8) as pool:
        seen = list(pool.map(lambda p: p.post("/quick-play", {"game": "speedy_ants"}), players))
    tables = {match["id"]: players[0].view(match) for match in seen}
    assert sorted(len(match["players"]) for match in tables.values()) == [2, 6]


@pytest.mark.once
def test_a_flood_is_refused_and_then_cut_off(tmp_path, sit):
    with running_site(tmp_path, env={"ANTSITE_RATE_LIMITS": "on"}) as site:
        match, _ = start(*(players := site.players(2)), **BRISK)
        flooder, other = (sit(player, match) for player in players)
        with suppress(ConnectionClosed):  # the server may close before the last is sent
            for number in range(2000):
                flooder.send("ping", id=number)
        with pytest.raises(ConnectionClosed, match="4429"):
            flooder.next("nothing")
        assert "rate_limited" in [frame.get("code") for frame in flooder.seen]
        other.send("ready")
        other.until(ready=[other.seat])


def test_a_round_in_which_the_server_stood_still_is_void(own_site, sit):
    _, (slower, faster) = begin(sit, *own_site.players(2))
    ant = slower.until(phase="race")["ant"]
    faster.until(phase="race")
    own_site.process.send_signal(signal.SIGSTOP)
    try:
        time.sleep(0.3)
        slower.grab(reaction_ms=290), faster.grab(reaction_ms=270)
        time.sleep(0.3)
    finally:
        own_site.process.send_signal(signal.SIGCONT)
    for racer in (slower, faster):
        verdict = racer.next("verdict")
        assert (verdict["round"], verdict["winner"], verdict["void"]) == (1, None, True)
    reveal = faster.next("reveal")
    assert (reveal["round"], reveal["ant"] != ant) == (2, True)


def test_tables_beyond_the_room_wait_and_start_by_themselves(own_site, sit):
    (al,) = own_site.players(1)
    racers = [sit(al, al.post("/practice", {}, 201)) for _ in range(2 * ALWAYS_ADMITTED + 5)]
    assert all(racer.next("connections") for racer in racers)  # so each table has its referee
    own_site.process.send_signal(signal.SIGSTOP)  # so that all are ready at the same moment
    try:
        for racer in racers:
            racer.send("ready")
    finally:
        own_site.process.send_signal(signal.SIGCONT)
    firsts = [racer.next("snapshot")["match"] for racer in racers]
    queued = [match for match in firsts if match["state"]["phase"] == "queued"]
    assert 0 < len(queued) <= len(racers) - ALWAYS_ADMITTED
    assert {match["deadline"] for match in queued} == {None}
    with ThreadPoolExecutor(len(racers)) as pool:  # on a busy machine, only an end makes room
        list(pool.map(lambda racer: racer.until(round=1) and al.resign(racer.match), racers))


def test_a_match_resumes_after_a_crash_and_after_a_restart(own_site, sit):
    players = own_site.players(2)
    match, racers = begin(sit, *players)
    for number, stop in [(1, signal.SIGKILL), (2, signal.SIGTERM)]:
        racers[0].grab(miss_by=1)
        racers[0].until(grabbed=True)
        own_site.process.send_signal(stop)
        own_site.process.wait(PATIENCE)
        own_site.start()
        racers = [sit(player, match) for player in players]
        state = racers[0].until(phase="race", round=number + 1)
        cut_short = players[0].history(match)[-1]
        assert (cut_short["round"], cut_short["void"]) == (number, True)
        assert (state["stack_size"], state["left"]) == (34, [])
    racers[1].until(phase="race", round=3)
    racers[1].grab()
    assert racers[0].next("verdict")["winner"] == racers[1].seat


@pytest.mark.services
@pytest.mark.parametrize("is_referee", [False, True])
def test_a_match_across_two_processes_outlives_one_of_them(
    own_site, tmp_path_factory, sit, is_referee
):
    second = Site(tmp_path_factory.mktemp("second"), own_site.env)
    second.start()
    try:
        al, bo = own_site.players(2)
        players = [al, RemotePlayer(second, bo.name, bo.token)]
        match, _ = start(*players, **BRISK)
        first = sit(players[is_referee], match)
        first.next("connections")  # so its process has taken the table
        racers = [first, sit(players[not is_referee], match)][:: -1 if is_referee else 1]
        racers[0].send("ready"), racers[1].send("ready")
        for winner in (0, 1, 0):
            assert win_a_round(racers[winner], racers[1 - winner]) == [racers[winner].seat] * 2
        racers[0].until(phase="race")
        second.kill()
        assert racers[0].next("verdict")["void"]

        second.start()
        racers[1] = sit(RemotePlayer(second, bo.name, bo.token), match)
        racers[0].next("snapshot")
        race_to_the_end(racers, [al, bo])
        assert (racers[1].match["status"], racers[1].match["state"]["left"]) == ("finished", [])
    finally:
        second.kill()
