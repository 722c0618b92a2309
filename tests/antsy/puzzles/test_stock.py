from datetime import timedelta
from itertools import cycle
from math import inf

import pytest
from django.utils import timezone

from antsite.celery import app
from games.antsy.actions import puzzle_stock
from games.antsy.models import Shelf, StoredPuzzle
from games.antsy.puzzles.proof import Proved, prove
from games.antsy.puzzles.puzzle import Goal
from games.antsy.puzzles.shipped import read_shipped
from tests.antsy.support.puzzles import attempt, give_up, small, solve

DAILY, NEXT = "/puzzles/daily", "/puzzles/next"


def on(shelf):
    return StoredPuzzle.objects.filter(shelf=shelf)


def test_a_day_has_one_puzzle_for_everybody_and_for_ever(al, stranger, time, jobs):
    first, long_ago = stranger.get(DAILY), stranger.get(f"{DAILY}?date=1999-12-31")
    assert (first["date"], long_ago["date"]) == ("2030-06-03", "1999-12-31")
    assert al.get(DAILY)["id"] == first["id"]
    time.passes(days=5)
    assert stranger.get(DAILY)["id"] != first["id"]
    assert [stranger.get(f"{DAILY}?date={p['date']}") for p in (first, long_ago)] == [
        first,
        long_ago,
    ]
    assert (on(Shelf.DAILY).count(), jobs) == (2, [])
    assert solve(al, long_ago)["solved"]


def test_a_day_to_come_is_served_by_no_route(al, bo, time, client):
    bo.prefer(time_zone="Pacific/Kiritimati")
    tomorrows = bo.get(DAILY)
    assert tomorrows["date"] == "2030-06-04"
    al.get(f"{DAILY}?date=2030-06-04", 404), bo.get(f"{DAILY}?date=2030-06-05", 404)
    assert client.get("/puzzles/?date=2030-06-04").status_code == 404
    for hidden in (tomorrows, on(Shelf.RESERVE).values("id")[0]):
        path = f"/puzzles/{hidden['id']}"
        al.get(path, 404), al.post(f"{path}/preview", {"steps": []}, 404)
        attempt(al, hidden, [], 404), give_up(al, hidden, 404)
    assert client.get(f"{path}/").status_code == 404


def test_a_visitor_gets_the_puzzle_of_their_own_day(stranger, time, client):
    def shown(zone):
        page = client.get("/puzzles/", {"zone": zone}).context["page"]
        assert page["is_today"]
        return page["puzzle"]

    ahead = shown("Pacific/Auckland")
    assert (ahead["date"], shown("../nowhere")["date"]) == ("2030-06-04", "2030-06-03")
    stranger.post(f"/puzzles/{ahead['id']}/preview", {"steps": []})
    time.now -= timedelta(hours=3)  # when that day has begun nowhere
    stranger.get(f"/puzzles/{ahead['id']}", 404)


@pytest.mark.parametrize("typed", ["soon", "2030-02-30", "0000-01-01"])
def test_a_bad_date_is_refused(stranger, client, typed):
    assert list(stranger.get(f"{DAILY}?date={typed}", 400)["fields"]) == ["date"]
    assert client.get(f"/puzzles/?date={typed}").status_code == 404


def test_with_no_mining_it_still_never_runs_out(al, time, jobs):
    al.get(NEXT), on(Shelf.RESERVE).delete(), on(Shelf.RUN).filter(stand_in__gt=1).delete()
    assert solve(al, al.get(DAILY))["standing"]["streak"]["current"] == 1
    met = []
    for _ in range(4):
        met.append(puzzle := al.get(NEXT))
        standing = solve(al, puzzle)["standing"]
        time.passes(seconds=1)
    assert met[0]["id"] == met[2]["id"] != met[1]["id"] == met[3]["id"]
    assert standing == met[2]["standing"]
    assert jobs


def test_mining_is_asked_for_a_few_times_a_minute_at_most(stranger, time, jobs, settings):
    settings.RATE_LIMITS = True
    stranger.get(DAILY), on(Shelf.RESERVE).delete()
    for _ in range(6):
        stranger.get(DAILY)
    assert len(jobs) == 4


def test_a_job_fills_the_reserve_and_then_the_run_up_to_its_limit(time, monkeypatch):
    hands = ("dead_end", "dead_end curve", "dead_end poison", "dead_end straight")
    puzzles = [small(Goal.FINISH, f"worker_dorms {hand}") for hand in hands]
    found = cycle([None, *(Proved(puzzle, prove(puzzle, 10_000)) for puzzle in puzzles)])
    monkeypatch.setattr(puzzle_stock, "think", lambda *_: next(found))
    for name, value in (("DAYS_IN_RESERVE", 1), ("MOST_IN_RUN", 2), ("DAILY_RATINGS", range(9999))):
        monkeypatch.setattr(puzzle_stock, name, value)
    puzzle_stock.mine_some(timezone.now)
    assert (on(Shelf.RESERVE).count(), on(Shelf.RUN).count()) == (1, 2)


def test_the_job_that_is_asked_for_mines_a_real_match(stranger, time, jobs, monkeypatch):
    stranger.get(DAILY), on(Shelf.RESERVE).delete(), stranger.get(DAILY)
    StoredPuzzle.objects.all().delete()
    shipped = read_shipped()[0]
    monkeypatch.setattr(puzzle_stock.secrets, "token_hex", lambda _: shipped["seed"])
    monkeypatch.setattr(puzzle_stock.secrets, "choice", lambda _: Goal.FINISH)
    monkeypatch.setattr(puzzle_stock, "_SECONDS_A_MATCH", inf)
    monkeypatch.setattr(puzzle_stock, "_MOST_MATCHES", 1)
    app.loader.import_default_modules()
    app.tasks[jobs[0]].run()
    assert StoredPuzzle.objects.get().setup == shipped["setup"]
