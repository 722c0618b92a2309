import pytest

from games.antsy.lessons.course import COURSES, LESSONS
from games.antsy.lessons.lesson import LessonStatus, assess
from games.antsy.rules.moves import Move, play
from games.antsy.rules.position import Position
from games.antsy.rules.steps import STEP_TYPES, DigOut, Forbid, Lay, MoveBug
from games.antsy.rules.tiles import Tile
from games.antsy.rules.turn import legal_steps
from games.speedy_ants.lessons import SUMS
from tests.antsy.support.lessons import solution
from tests.antsy.support.positions import SEED, tiles

DIG = MoveBug("dig")
EVERY = {f"{mat} {name}": each for mat in COURSES for name, each in COURSES[mat].items()}
each_lesson = pytest.mark.parametrize("lesson", EVERY.values(), ids=EVERY)


@each_lesson
def test_a_lesson_is_solved_by_a_turn_that_a_match_accepts(lesson):
    steps = (*lesson.given, *solution(lesson))
    assert not lesson.is_solved(lesson.after(lesson.given))
    assert lesson.is_solved(lesson.after(steps))
    texts = lesson.goal, lesson.intro, lesson.moral, lesson.tip
    assert "%" not in "".join(map(lesson.shown, texts))
    start = Position(lesson.view.table, (lesson.view.hand, ()), tiles("curve " * 3))
    end = play(start, Move(0, "turn", steps), SEED)
    assert end.table.finished == ((0,) if lesson.name == "finish" else ())


@each_lesson
def test_whatever_the_learner_does_the_verdict_is_true(lesson):
    def can_be_solved(steps):
        draft = lesson.after(steps)
        onward = [can_be_solved((*steps, step)) for step in legal_steps(draft)]
        is_possible = bool(lesson.is_solved(draft)) or any(onward)
        assert (assess(lesson, steps).progress in ("solved", "under_way")) == is_possible, steps
        return is_possible

    assert can_be_solved(lesson.given)


def test_the_course_has_the_learner_take_every_step_and_use_every_harmful_tile_and_cure():
    steps = [step for lesson in LESSONS.values() for step in solution(lesson)]
    assert {step.do for step in steps} == STEP_TYPES.keys() - {"settle"}
    assert [s.tile for s in steps if s.do == "harm"] == ["poison", "collapse", "infection"]
    assert [s.tile for s in steps if s.do == "repair"] == ["dead_end", "curve", "four_way"]


@pytest.mark.parametrize(
    ("name", "steps", "progress"),
    [
        ("turn", (DIG, Lay(Tile.CURVE, (0, -3), "ES")), LessonStatus.MISTURNED),
        ("branch", (DIG, Lay(Tile.DEAD_END, (0, -2), "S")), LessonStatus.ASTRAY),
        ("poison", (DIG,), LessonStatus.ASTRAY),
        ("dig-out", (MoveBug("rebuild"), DigOut((0, -3))), LessonStatus.ASTRAY),
        ("decree", (MoveBug("decree"), Forbid("dig")), LessonStatus.ASTRAY),
        ("discard", (MoveBug("rebuild"),), LessonStatus.UNDER_WAY),
        ("repel", (MoveBug("repair"), Lay(Tile.ARMY_BARRACKS, (0, -3), "S")), LessonStatus.SOLVED),
    ],
)
def test_wrong_moves_and_other_right_ones(name, steps, progress):
    assert assess(LESSONS[name], steps).progress is progress


def test_the_sums_are_what_their_words_say():
    assert [each.table.target(0) - each.table.ant for each in SUMS] == [0, 1, 0, 3, 3]
    for table, *_ in SUMS:
        ants = [table.ant, *table.won[0], *table.won[1]]
        assert len(set(ants)) == len(ants)
        assert not any(map(table.winning_set, (0, 1)))
