import json
from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client

from accounts.models import User
from games.antsy.models import Shelf, StoredPuzzle
from games.antsy.puzzles.puzzle import Goal
from tests.antsy.support.puzzles import (
    as_json,
    attempt,
    every_turn,
    fail,
    give_up,
    small,
    solution_of,
    solve,
    store,
)
from tests.support.accounts import sign_up

DAILY, NEXT, DIG = "/puzzles/daily", "/puzzles/next", {"do": "move_bug", "to": "dig"}
HAND = "worker_dorms dead_end collapse"


def test_every_turn_that_reaches_the_goal_counts(al):
    stored = store(puzzle := small(Goal.FINISH, HAND))
    ways = [turn for turn in every_turn(puzzle.start) if turn.board.is_complete(0)]
    assert len({(turn.segment.name, turn.steps[1]) for turn in ways}) > 8
    assert all(attempt(al, stored, as_json(turn))["solved"] for turn in ways[::5])


@pytest.mark.parametrize(
    ("goal", "reasons"),
    [
        (Goal.FINISH, ["Still missing: worker dorms.", "Open ends left: 2."]),
        (Goal.CLOSE, ["Open ends left: 2."]),
    ],
)
def test_a_wrong_try_says_why(al, goal, reasons):
    answer = attempt(al, store(small(goal, HAND)), [DIG])
    assert (answer["solved"], answer["reasons"], answer["reply"]) == (False, reasons, None)


def test_a_leader_who_is_not_stopped_is_seen_to_finish(al):
    stored = store(small(Goal.STOP, "poison", leader_hand=HAND))
    leader = al.get(f"/puzzles/{stored['id']}")["leader"]
    assert leader == {"seat": 0, "hand": HAND.split()}
    reply = attempt(al, stored, [DIG])["reply"]
    assert [step["do"] for step in reply["steps"]] == ["move_bug", "lay", "lay"]
    assert reply["state"]["colonies"][0]["open_ends"] == 0
    assert solve(al, stored)["solved"]


def test_an_illegal_turn_is_refused_and_costs_nothing(al):
    puzzle = al.get(DAILY)
    refusal = attempt(al, puzzle, [puzzle["legal_steps"][0], DIG], 422)
    assert (refusal["code"], refusal["step"]) == ("illegal_step", 1)
    assert attempt(al, puzzle, [], 422)["rule"] == "empty_turn"
    assert list(attempt(al, puzzle, [{"do": "fly"}], 400)["fields"]) == ["steps.0"]
    assert al.get(DAILY) == puzzle


def test_no_solution_is_sent_before_it_is_asked_for(al, bo, stranger, browser):
    """All that is sent stays the same when the stored solution changes."""
    puzzle, solution = al.get(DAILY), solution_of(al.get(DAILY))
    path = f"/puzzles/{puzzle['id']}"
    give_up(bo, puzzle), give_up(stranger, puzzle, 401), fail(al, puzzle)

    def sent():
        page = browser.get("/puzzles/").context["page"]
        preview = al.post(f"{path}/preview", {"steps": solution[:1]})
        return (
            al.get(DAILY),
            al.get(path),
            fail(al, puzzle),
            al.get("/me/export")["puzzles"],
            page,
            preview,
        )

    before = sent()
    StoredPuzzle.objects.update(solution=[], turns=0, solving=0)
    assert sent() == before
    assert "solution" not in json.dumps(before)
    StoredPuzzle.objects.update(solution=solution)
    assert give_up(al, puzzle)["solution"] == solution


def test_only_the_first_try_is_rated_and_a_retry_counts_once(al, bo, cy):
    puzzle = al.get(NEXT)
    lost = fail(al, puzzle)
    assert fail(al, puzzle) == lost
    assert lost["standing"]["rating"] == 1200 + lost["result"]["rating_change"] < 1200
    assert al.get(NEXT)["id"] == puzzle["id"]
    won = solve(al, puzzle)
    assert (won["result"]["tries"], won["standing"]["rating"]) == (2, lost["standing"]["rating"])
    assert give_up(al, puzzle)["result"] == won["result"]
    assert solve(bo, puzzle)["standing"]["rating"] > 1200
    shown = attempt(cy, puzzle, give_up(cy, puzzle)["solution"])
    assert (shown["solved"], shown["result"]["status"]) == (True, "given_up")
    assert shown["standing"] == {**lost["standing"], "solved": 0}


def test_the_run_follows_the_rating(al, bo):
    met = {al: [], bo: []}
    for _ in range(8):
        for player, end in ((al, solve), (bo, give_up)):
            met[player].append(puzzle := player.get(NEXT))
            end(player, puzzle)
    assert len({puzzle["id"] for puzzle in met[al]}) == 8
    assert met[al][-1]["rating"] > met[al][0]["rating"] + 150
    assert met[bo][-1]["rating"] < met[al][-1]["rating"] - 150


def test_a_streak_goes_by_the_players_own_days(al, time):
    al.prefer(time_zone="Pacific/Auckland")  # where it is 00:00 on 4 June
    for hours, day, streak in ((23, "04", 1), (2, "05", 2), (48, "07", 1)):
        time.now += timedelta(hours=hours)
        puzzle = al.get(DAILY)
        fail(al, puzzle)
        assert puzzle["date"] == f"2030-06-{day}"
        assert solve(al, puzzle)["standing"]["streak"]["current"] == streak
    late = solve(al, al.get(f"{DAILY}?date=2030-06-06"))
    assert late["standing"]["streak"] == {"current": 1, "best": 2}
    time.passes(days=1)
    attempt(al, puzzle := al.get(DAILY), give_up(al, puzzle)["solution"])
    time.passes(days=1)
    assert al.get("/me/puzzles")["streak"] == {"current": 0, "best": 2}
    assert (al.inbox(), mail.outbox) == ([], [])


def test_the_result_to_share_spoils_nothing(al, time):
    solve(al, al.get(DAILY)), time.passes(days=1)
    puzzle = al.get(DAILY)
    assert fail(al, puzzle)["result"]["share"] is None
    title, result, link = solve(al, puzzle)["result"]["share"].splitlines()
    assert (title, result) == (
        "Antsy puzzle 2030-06-04",
        "🟥🟩 Solved in 2 tries · 2 days in a row",
    )
    assert link.endswith("/puzzles/")


class Guest(Client):
    def __init__(self):
        super().__init__()
        self.ask("/guests", {"nickname": "Zoë"})

    def ask(self, path, body=None):
        if body is None:
            return self.get(f"/api/v1{path}").json()
        return self.post(f"/api/v1{path}", body, content_type="application/json").json()

    def solve(self, puzzle):
        return self.ask(f"/puzzles/{puzzle['id']}/attempts", {"steps": solution_of(puzzle)})


def test_a_guest_keeps_everything_on_signing_up(fresh):
    guest = Guest()
    standing = guest.solve(guest.ask(DAILY))["standing"]
    sign_up(guest)
    assert not guest.ask("/me")["is_guest"]
    assert guest.ask("/me/puzzles") == standing != Guest().ask("/me/puzzles")


def test_a_guest_keeps_everything_on_signing_in(al, bo, time):
    """As if the account had played it all. What it gave up stays given up."""
    al.user.set_password("tunnel-vision"), al.user.save()
    guest, run = Guest(), al.get(NEXT)
    for player in (al, bo):
        solve(player, player.get(DAILY)), give_up(player, run)
    time.passes(days=1)
    guest.solve(run), guest.solve(guest.ask(DAILY)), solve(bo, bo.get(DAILY))
    own = store(small(Goal.FINISH, HAND), Shelf.MISSED, owner=User.objects.get(is_guest=True))
    guest.post("/accounts/login/", {"login": "al", "password": "tunnel-vision"})
    assert guest.ask("/me")["username"] == "al"
    assert al.get("/me/puzzles") == bo.get("/me/puzzles")
    assert al.get("/me/puzzles")["streak"]["current"] == 2
    assert al.get(f"/puzzles/{own['id']}")["result"] is None
