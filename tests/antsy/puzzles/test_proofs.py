"""Goals, the search and the shipped set, held to plain enumeration and to real play."""

from collections import Counter
from dataclasses import replace

import pytest

from games.antsy.puzzles.completing import closing_turn, finishing_turn, is_near_finishing
from games.antsy.puzzles.mining import MOST_SHARE, mine, missed_finish
from games.antsy.puzzles.proof import prove
from games.antsy.puzzles.puzzle import Goal, Puzzle
from games.antsy.puzzles.shipped import read_shipped
from games.antsy.rules.moves import Move, play
from games.antsy.rules.position import Position
from games.antsy.rules.ruleset import Rondel
from games.antsy.rules.steps import MoveBug, step_from_json
from games.antsy.rules.table import Draft
from games.core.chance import Chance
from tests.antsy.support.matches import played
from tests.antsy.support.positions import tiles
from tests.antsy.support.puzzles import every_turn, small

SHIPPED = read_shipped()


def smallest(goal):
    return min(
        (each for each in SHIPPED if each["setup"]["goal"] == goal), key=lambda e: e["turns"]
    )


def really_played(puzzle, steps, seed):
    """With the hidden tiles dealt, and the die rolled, by this seed."""
    view, unseen = puzzle.view, Chance(seed, "hidden").shuffled(puzzle.view.unseen())
    hands = [tuple(unseen[3 * seat : 3 * seat + 3]) for seat in range(view.table.players)]
    start = Position(view.table, tuple(hands), tuple(unseen[12:])).with_hand(view.seat, view.hand)
    if puzzle.goal is Goal.STOP:
        start = start.with_hand(puzzle.leader, puzzle.leader_hand)
    return play(start, Move(view.seat, "turn", steps), seed)


def test_every_shipped_solution_works_whatever_is_hidden():
    assert min(Counter(each["setup"]["goal"] for each in SHIPPED)[goal] for goal in Goal) >= 20
    for number, shipped in enumerate(SHIPPED):
        puzzle = Puzzle.from_json(shipped["setup"])
        assert 0 < shipped["solving"] <= MOST_SHARE * shipped["turns"]
        assert puzzle.to_json() == shipped["setup"]
        steps = [step_from_json(step) for step in shipped["solution"]]
        after, seat = really_played(puzzle, steps, str(number)), puzzle.view.seat
        assert puzzle.is_solved_by(puzzle.after(steps))
        if puzzle.goal is Goal.STOP:
            assert after.table.to_move == puzzle.leader
            assert finishing_turn(Draft.begin(after.view(puzzle.leader))) is None
        else:
            assert not after.table.board.open_ends(seat)
            assert (seat in after.table.finished) == (puzzle.goal is Goal.FINISH)


@pytest.mark.parametrize("goal", Goal)
def test_a_proof_counts_what_plain_enumeration_counts(goal):
    shipped = smallest(goal)
    puzzle = Puzzle.from_json(shipped["setup"])
    verdicts = [puzzle.is_solved_by(turn) for turn in every_turn(puzzle.start)]
    counted = (len(verdicts), sum(verdicts))
    assert prove(puzzle, 10_000)[:2] == (shipped["turns"], shipped["solving"]) == counted
    assert prove(puzzle, 5) is prove(puzzle, 10_000, stop_at=0) is None


@pytest.mark.parametrize("goal", [Goal.FINISH, Goal.STOP])
def test_a_seed_mines_the_shipped_puzzle_again(goal):
    shipped = smallest(goal)
    assert {"seed": shipped["seed"], **mine(shipped["seed"], goal).to_json()} == shipped
    assert mine(shipped["seed"], goal, seconds=-1) is None


def test_the_quick_search_misses_nothing_that_the_whole_one_finds():
    found = Counter()
    for number in (1, 2, 6):
        positions, _ = played(2, number, 1.0)
        for position in positions[-5:-1]:
            view = position.view(position.table.to_move)
            for goal, search in ((Goal.FINISH, finishing_turn), (Goal.CLOSE, closing_turn)):
                if proof := prove(puzzle := Puzzle(goal, view), 1500):
                    assert len(search(puzzle.start) or ()) == len(proof.solution or ())
                    found[goal, bool(proof.solution)] += 1
            assert is_near_finishing(puzzle.start) or not finishing_turn(puzzle.start)
    assert len(found) == 4


def test_the_die_is_taken_to_fall_the_leaders_way():
    """The leader must salvage, which is forbidden until the die is rolled."""
    puzzle = small(
        Goal.STOP,
        "curve",
        leader_hand="dead_end curve curve",
        discards=tiles("worker_dorms"),
        rondel=Rondel("decree", "rebuild", "salvage"),
    )
    assert puzzle.is_solved_by(puzzle.after([MoveBug("dig")]))
    assert not puzzle.is_solved_by(puzzle.after([MoveBug("forage")]))


def test_a_missed_finish_is_the_first_that_could_be_had():
    hands = ("curve dead_end", "worker_dorms dead_end curve", "worker_dorms dead_end straight")
    views = [small(Goal.FINISH, hand).view for hand in hands]
    assert missed_finish(views).puzzle.view == views[1]
    assert missed_finish([replace(view, hand=view.hand[:1]) for view in views]) is None
    with pytest.raises(TimeoutError):
        missed_finish(views, seconds=-1)
