"""The reserve that a late turn draws on."""

from datetime import timedelta
from random import Random

import pytest

from games.actions.sweep import sweep
from games.actions.turn_based.turns import SentTurn, play_turns
from tests.support.client import start_past_setup, start_with_turn_of

HOUR, DAY = 3600, 24 * 3600


def banks(player, match):
    return {each["username"]: each["bank_left"] for each in player.view(match)["players"]}


def seconds_left(time, player, match):
    return time.until(player.view(match)["deadline"]).total_seconds()


@pytest.fixture
def match(time, al, bo):
    return start_with_turn_of(al, bo, turn_seconds=100, bank_seconds=1000)


def test_only_an_overrun_draws_on_it_and_the_time_out_waits_for_it(time, al, bo, match):
    assert (match["bank_seconds"], seconds_left(time, al, match)) == (1000, 1100)
    time.passes(seconds=400)
    assert banks(al, match) == {"al": 1000, "bo": 1000}
    al.idle(match), time.passes(seconds=100), bo.idle(match)
    assert (banks(al, match), seconds_left(time, al, match)) == ({"al": 700, "bo": 1000}, 800)
    time.passes(seconds=639)
    assert al.inbox() == ["your_turn"]
    time.passes(seconds=1)
    assert al.inbox() == ["time_low"]
    time.passes(seconds=159)
    assert al.view(match)["status"] == "active"
    time.passes(seconds=1)
    assert (al.view(match)["ended_by"], banks(al, match)["al"]) == ("timeout", 0)
    again = bo.join(al.post(f"/matches/{match['id']}/rematch"))
    assert banks(al, again) == {"al": 1000, "bo": 1000}


def test_turns_played_together_are_charged_in_as_few_statements(
    time, al, bo, django_assert_num_queries, django_assert_max_num_queries
):
    def sent(**terms):
        both = [start_with_turn_of(al, bo, turn_seconds=100, **terms) for _ in range(2)]
        return [SentTurn(m["id"], al.user.pk, m["turn"], m["legal_steps"][:1]) for m in both]

    plain, banked = sent(), sent(bank_seconds=1000)
    with django_assert_max_num_queries(20) as usual:
        assert all(play_turns(plain, time.now))
    with django_assert_num_queries(len(usual)):
        assert all(play_turns(banked, time.now + timedelta(seconds=350)))
    assert [banks(al, {"id": each.match_id})["al"] for each in banked] == [750, 750]


def test_extra_time_lengthens_the_turn_but_never_the_reserve(time, al, bo, match):
    time.passes(seconds=400)
    bo.post(f"/matches/{match['id']}/extra-time", {"seconds": 200})
    al.idle(match), bo.idle(match)
    assert banks(al, match)["al"] == 900
    bo.post(f"/matches/{match['id']}/extra-time", {"seconds": DAY})
    al.idle(match)
    assert banks(al, match)["al"] == 900
    fullest = start_with_turn_of(al, bo, turn_seconds=DAY, bank_seconds=28 * DAY)
    bo.post(f"/matches/{fullest['id']}/extra-time")


def test_a_third_players_resignation_charges_nobody(time, al, bo, cy):
    match, (first, _, third) = start_past_setup(al, bo, cy, turn_seconds=100, bank_seconds=1000)
    time.passes(seconds=400), third.resign(match)
    assert (set(banks(al, match).values()), seconds_left(time, al, match)) == ({1000}, 700)
    first.idle(match)
    assert sorted(banks(al, match).values()) == [700, 1000, 1000]


@pytest.mark.parametrize("outage", [50, 5000])
@pytest.mark.parametrize("moves_before_the_sweep", [0, 1, 2, 3])
def test_an_outage_neither_drains_nor_refills_it(
    time, al, bo, match, outage, moves_before_the_sweep
):
    time.passes(seconds=400)
    time.now += timedelta(seconds=outage)
    movers = [al, bo, al, bo]
    for mover in movers[:moves_before_the_sweep]:
        mover.idle(match)
    sweep(time.now), sweep(time.now)
    assert seconds_left(time, al, match) == [700, 1100, 800, 1100][moves_before_the_sweep]
    movers[moves_before_the_sweep].idle(match)
    assert banks(al, match) == {"al": 700, "bo": 1000}


def test_an_outage_owes_a_paused_clock_nothing(time, al, bo):
    match = start_with_turn_of(al, bo, turn_seconds=HOUR, bank_seconds=DAY)
    time.passes(hours=3), al.put("/me/vacation")
    time.now += timedelta(hours=5)
    al.idle(match), sweep(time.now)
    assert banks(al, match)["al"] == 22 * HOUR


@pytest.mark.once
@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_vacations_outages_and_gifts_is_charged_wrongly(time, al, bo, seed):
    match, rng = start_with_turn_of(al, bo, turn_seconds=HOUR, bank_seconds=2 * DAY), Random(seed)
    bank, is_away = 2 * DAY, False
    for _ in range(4):
        allowed = HOUR
        for _ in range(6):
            seconds = rng.choice([5, 1800, 2 * HOUR])
            if (happening := rng.choice(["vacation", "outage", "gift", "wait", "wait"])) == "wait":
                time.passes(seconds=seconds)
                allowed -= 0 if is_away else seconds
            elif happening == "vacation":
                (al.put if (is_away := not is_away) else al.delete)("/me/vacation")
            elif happening == "outage":
                time.outage(seconds=seconds)
            else:
                bo.post(f"/matches/{match['id']}/extra-time", {"seconds": seconds // 2})
                allowed += seconds // 2
        al.idle(match), bo.idle(match)
        bank += min(allowed, 0)
        assert banks(al, match)["al"] == bank
    assert bank < 2 * DAY


@pytest.mark.parametrize("path", ["/matches", "/tournaments"])
def test_bad_reserves_are_refused_by_name(al, path):
    terms = {"game": "antsy"} | ({"name": "Cup"} if path == "/tournaments" else {})
    for bad in ({"bank_seconds": -1}, {"bank_seconds": 28 * DAY + 1}, {"turn_seconds": None}):
        refusal = al.post(path, terms | {"bank_seconds": 60} | bad, 400)
        assert list(refusal["fields"]) == ["bank_seconds"]
    assert al.post(path, terms, 201)["bank_seconds"] == 0
    live = al.post(path, terms | {"game": "speedy_ants", "bank_seconds": 60}, 201)
    assert live["bank_seconds"] == 0


def test_quick_pairing_keeps_reserves_apart(al, bo, cy):
    plain, banked = {"game": "antsy"}, {"game": "antsy", "bank_seconds": DAY}
    waiting = al.post("/quick-play", banked)
    assert bo.post("/quick-play", plain)["id"] != waiting["id"]
    assert banks(al, cy.post("/quick-play", banked)) == {"al": DAY, "cy": DAY}


def test_lists_tell_the_turn_from_the_reserve(time, al, bo, browser):
    start_with_turn_of(al, bo, turn_seconds=12 * HOUR, bank_seconds=2 * DAY)
    bo.create(turn_seconds=DAY, bank_seconds=3 * DAY)
    assert "1 day a turn + 3 days in reserve" in browser.get("/lobby/").text
    assert "12 hours left + 2 days in reserve" in browser.get("/matches/").text
    time.passes(hours=20)
    assert "40 hours of reserve left" in browser.get("/matches/").text
