"""The daily race, but for its socket."""

import json
import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core import mail
from django.test import Client

from accounts.models import User
from games.actions.players.moderation import suspend
from games.actions.pruning import prune
from games.models import Lease
from games.speedy_ants.daily import running
from games.speedy_ants.models import DailyDeal, DailyRun
from games.speedy_ants.rules.daily import credited
from games.speedy_ants.rules.timing import Attempt
from tests.speedy_ants.support.daily import play, raced
from tests.support.accounts import PASSWORD, proof, sign_up
from tests.support.client import Player
from tests.support.club import Club

RUNS, PAGE = "/daily-race/runs", "/speedy-ants/daily/"


def enter(player, expect=201, **body):
    return player.post(RUNS, body, expect)


def board(player, query=""):
    leaders = player.get(f"/daily-race/board?{query}")["leaders"]
    return [(row["place"], row["player"]["username"]) for row in leaders]


def browser_of(player):
    (browser := Client()).force_login(player.user)
    return browser


def guest_run(browser, path=PAGE, **fields):
    return browser.post(path, {"nickname": "Zoë", "proof": proof(), **fields}).url.split("/")[-2]


def test_everybody_gets_the_days_deal_once(time, al, bo):
    run = enter(al)
    assert enter(al, 200, typing=True) == run | {"typing": True}
    seen = play(run["id"], wrong=[19])
    assert seen == play(enter(bo)["id"])
    again = enter(al, 200)
    assert (again["id"], again["typing"]) == (run["id"], True)
    assert (again["total_ms"], again["mistakes"]) == (20 * 1500 + 10_000, 1)
    time.passes(days=1)
    assert seen != play(enter(al)["id"])


def test_the_day_and_the_streak_follow_the_players_zone(time, al, bo):
    al.prefer(time_zone="Pacific/Kiritimati"), bo.prefer(time_zone="Pacific/Honolulu")
    assert (raced(al)["date"], raced(bo)["date"]) == ("2030-06-04", "2030-06-03")
    time.passes(hours=21)  # past midnight in UTC, but for neither of them
    enter(al, 200), enter(bo, 200)
    time.passes(hours=1)
    raced(al), enter(bo)
    streaks = [each.get("/daily-race")["streak"]["current"] for each in (al, bo)]
    assert streaks == [2, 1]
    time.passes(days=2)
    assert al.get("/daily-race")["streak"] == {"current": 0, "best": 2}
    assert al.get("/daily-race?date=2030-06-04")["run"]["total_ms"] == 30_000
    al.get("/daily-race?date=2030-06-08", 404), al.get("/daily-race/board?date=soon", 400)
    assert not mail.outbox


def test_a_run_that_is_finished_too_late_does_not_count(time, al, bo):
    runs = [enter(each)["id"] for each in (al, bo)]
    time.passes(hours=35), play(runs[0])
    time.passes(hours=1), play(runs[1])
    assert board(al, "date=2030-06-03") == [(1, "al")]


def test_boards(time, al, bo, cy):
    dee, eve = Player("dee"), Player("eve")
    raced(al, 2000), raced(bo, 1000), raced(cy, 1000), raced(dee, 900, typing=True), enter(eve)
    assert sorted(board(al)) == [(1, "bo"), (1, "cy"), (3, "al")]
    assert al.get("/daily-race/board")["you"]["place"] == 3
    assert board(al, "typing=true") == [(1, "dee")]
    al.put("/me/relations/follow/cy")
    assert board(al, "following=true") == [(1, "cy"), (2, "al")]
    club, hidden = Club(al, [bo]), Club(cy, private=True)
    assert board(al, f"club={club.id}") == [(1, "bo"), (2, "al")]
    cy.get(f"/daily-race/board?club={club.id}", 403)
    assert al.get(f"/daily-race/board?club={hidden.id}", 404) == al.get(
        f"/daily-race/board?club={'a' * 12}", 404
    )
    assert browser_of(al).get(f"{PAGE}?club={hidden.id}").status_code == 404
    assert Client().get("/api/v1/daily-race/board?following=true").status_code == 401


def test_a_player_below_the_leaders_sees_their_place(time, al, bo, monkeypatch):
    monkeypatch.setattr("games.speedy_ants.daily.queries.BOARD_ROWS", 1)
    raced(al, 2000), raced(bo, 1000)
    shown = al.get("/daily-race/board")
    assert (shown["runs"], len(shown["leaders"]), shown["you"]["place"]) == (2, 1, 2)
    assert 'class="mine"><td>2<' in browser_of(al).get(PAGE).text


def test_blocks_and_suspensions_hide_runs_everywhere(time, al, bo, cy):
    first = raced(al, 1000)
    second, third = raced(bo, 1100, challenge=first["id"]), raced(cy, 1200, challenge=first["id"])
    assert len(al.get(f"{RUNS}/{first['id']}")["answers"]) == 2
    al.put("/me/relations/block/bo"), suspend(cy.user, time.now)
    assert (board(al), board(bo)) == ([(1, "al")], [(1, "bo")])
    assert al.get(f"{RUNS}/{first['id']}")["answers"] == []
    assert bo.get(f"{RUNS}/{second['id']}")["rival"] is None
    for player, run in ((al, second), (bo, first), (al, third)):
        player.get(f"{RUNS}/{run['id']}", 404), enter(player, 404, challenge=run["id"])
        assert browser_of(player).get(run["url"]).status_code == 404


def test_a_challenge_is_no_preview(time, al, bo, cy):
    theirs = raced(al)["id"]
    enter(al, 400, challenge=theirs)
    own = enter(bo)["id"]
    play(own, ants=3)
    enter(cy, 404, challenge=own)
    taken = enter(bo, 200, challenge=theirs)
    assert (taken["id"], taken["kind"], len(taken["rival"]["splits"])) == (own, "counted", 20)
    assert raced(cy, challenge=theirs)["kind"] == "counted"
    enter(cy, 200), enter(cy, 200, challenge=theirs)
    play(own, ants=17)
    assert raced(cy, 500, challenge=own)["kind"] == "repeat"
    assert cy.get("/daily-race/board")["you"]["total_ms"] == 30_000
    enter(Player("robot", is_bot=True, owner=al.user), 403)


def test_a_challenge_from_another_day(time, al, bo, cy):
    al.prefer(time_zone="Pacific/Kiritimati")
    theirs = raced(al)["id"]
    early = raced(bo, challenge=theirs)
    assert (early["date"], early["kind"]) == ("2030-06-04", "counted")
    time.passes(days=1)
    assert enter(bo, 200)["id"] == early["id"]
    time.passes(hours=13)
    late = raced(cy, challenge=theirs)
    cy.prefer(time_zone="Pacific/Honolulu")  # where it is that day still
    assert (late["kind"], enter(cy, 200)["id"]) == ("late", late["id"])
    assert cy.get("/daily-race/board")["you"] is None


def test_nothing_but_the_socket_depends_on_the_deal(time, al, bo, cy):
    done, begun = raced(al)["id"], enter(bo)["id"]
    play(begun, ants=5)
    staff = Player("boss", is_staff=True, is_superuser=True)

    def everything():
        routes = ["/daily-race", "/daily-race/board", f"{RUNS}/{done}"]
        shown = [json.dumps(each.get(route)) for each in (al, bo, cy) for route in routes]
        shown += [json.dumps(each.get("/me/export")["daily_races"]) for each in (al, bo)]
        pages = [
            (al, PAGE),
            (al, f"{PAGE}{done}/"),
            (cy, f"{PAGE}{done}/"),
            (bo, f"{PAGE}{begun}/"),
        ]
        pages += [(staff, f"/admin/games/dailyrun/{end}") for end in ("", f"{done}/change/")]
        for player, path in pages:
            page = browser_of(player).get(path)
            assert page.status_code == 200
            shown.append(re.sub(r'csrfmiddlewaretoken" value="\w+', "", page.text))
        return shown

    before = everything()
    DailyDeal.objects.update(seed="f" * 64)
    for run, ants in ((done, 20), (begun, 5)):
        DailyRun.objects.filter(pk=run).update(rounds=[], finished_at=None)
        play(run, ants)
    assert everything() == before


def test_the_shared_result(time, al):
    run = enter(al)["id"]
    play(run, ants=10, ms=1000, wrong=[1]), play(run, ants=10, ms=3000)
    assert al.get(f"{RUNS}/{run}")["share"].splitlines() == [
        "Speedy Ants 2030-06-03: 50.00 s",
        "⚡❌" + "⚡" * 8,
        "🐜" * 10,
        f"Race me: http://testserver{PAGE}{run}/",
    ]


@pytest.mark.parametrize("timing", [{"ms": 100}, {"ms": 1500, "reported_ms": 900}])
def test_unfair_play_is_kept_off_the_board_until_staff_say(time, al, timing):
    play(run := enter(al)["id"], **timing)
    assert board(al) == []
    assert "fair-play" in browser_of(al).get(PAGE).text
    staff = browser_of(Player("boss", is_staff=True, is_superuser=True))
    assert "median of" in staff.get("/admin/games/dailyrun/").text
    staff.post("/admin/games/dailyrun/", {"action": "put_back", "_selected_action": run})
    assert board(al) == [(1, "al")]


@pytest.mark.parametrize(
    ("elapsed", "trip", "reported", "late", "credit"),
    [
        (1010, 10, 1000, 0, 1000),
        (1280, 280, 1000, 0, 1000),
        (1900, 10, 1000, 900, 1000),  # our own stall
        (1900, 10, None, 900, 1890),
        (1900, 5000, 0, 0, 1600),  # a liar gains the cap
    ],
)
def test_ping_does_not_decide(elapsed, trip, reported, late, credit):
    assert credited(Attempt(1, 1, 0, elapsed, trip, reported, late)).reaction_ms == credit


def test_a_cut_costs_its_ant_at_most_and_an_outage_nothing(time, al, bo):
    run, usual = enter(al)["id"], play(enter(bo)["id"])
    (first, second), (here, there) = (uuid4(), uuid4()), (uuid4(), uuid4())

    def sit(holder, lease):
        return running.sit_down(run, holder, lease, time.now, time.now)

    sit(first, here), running.reveal_ant(run, first, time.now)
    Lease.objects.create(pk=here, renewed_at=time.now)
    time.now += timedelta(seconds=1)
    assert sit(second, there) is None  # until that process shows that it is alive
    Lease.objects.update(renewed_at=time.now)
    assert running.position_of(sit(second, there)).table == usual[0]
    with pytest.raises(running.NotHeld):
        running.decide(run, first, None, time.now, void=False)
    running.stand_up(run, second, time.now, is_outage=False)
    time.now += timedelta(hours=1)
    sit(second, there), running.reveal_ant(run, second, time.now)  # and that process dies
    rest = play(run, ants=19)
    assert rest[0].ant not in [table.ant for table in usual]
    assert [table.ant for table in rest[1:]] == [table.ant for table in usual[2:]]
    assert rest[0].anthill != usual[0].anthill
    assert al.get("/daily-race/board")["you"]["total_ms"] == 20_000 + 19 * 1500


def test_a_guest_plays_in_their_own_zone_and_keeps_it_on_signing_up(time, client):
    assert "Tuesday 4 June" in client.get(f"{PAGE}?zone=Pacific/Kiritimati").text
    play(run := guest_run(client, time_zone="Pacific/Kiritimati"))
    prune(time.now + timedelta(days=3650))
    client.force_login(User.objects.get(is_guest=True))
    sign_up(client)
    mine = client.get("/api/v1/daily-race").json()
    assert (mine["date"], mine["run"]["id"], mine["streak"]["best"]) == ("2030-06-04", run, 1)
    assert mine["run"]["player"]["username"] == "Anna"


@pytest.mark.parametrize(
    ("played", "counted", "repeats"),
    [
        ([("guest", 20)], "guest", 0),
        ([("account", 0), ("guest", 20)], "guest", 0),
        ([("account", 2), ("guest", 20)], "account", 1),
        ([("account", 20), ("guest", 20)], "account", 1),
        ([("guest", 20), ("account", 20)], "guest", 1),
        ([("guest", 2), ("account", 20)], "account", 0),
    ],
)
def test_signing_in_keeps_a_guests_runs_but_gives_no_second_try(
    time, al, client, played, counted, repeats
):
    al.user.set_password(PASSWORD), al.user.save()
    runs = {}
    for who, ants in played:
        runs[who] = guest_run(client) if who == "guest" else enter(al)["id"]
        play(runs[who], ants), time.passes(seconds=1)
    client.post("/accounts/login/", {"login": "al", "password": PASSWORD})
    kinds = sorted(run["kind"] for run in al.get("/me/export")["daily_races"])
    assert kinds == ["counted"] + ["repeat"] * repeats
    mine = al.get("/daily-race")
    assert mine["run"]["id"] == runs[counted]
    assert mine["streak"]["current"] == (dict(played)[counted] == 20)


def test_a_visitor_finds_it_and_bad_input_is_explained(time, al, client):
    assert f'href="{PAGE}"' in client.get("/").text
    assert "nickname" in client.post(PAGE, {"nickname": "<b>"}).context["form"].errors
    for end in ("?date=soon", "?date=2031-01-01", "nothing/"):
        assert client.get(PAGE + end).status_code == 404
    assert client.get(f"{PAGE}?date=0001-01-01").status_code == 200
    assert "challenge" in enter(al, 400, challenge=7)["fields"]
    assert not DailyRun.objects.exists()
