"""The Antsy tutorial, in order."""

from dataclasses import replace

from games.antsy.lessons.building import BUILDING, FINISHING, RONDEL, salvage_alone
from games.antsy.lessons.fighting import HARM, INVASION
from games.antsy.lessons.lesson import Lesson
from games.antsy.rules.ruleset import CURRENT, RULESETS, Ruleset
from games.core.translation import gettext_noop

CHAPTERS = {
    gettext_noop("Build"): BUILDING,
    gettext_noop("Rondel"): RONDEL,
    gettext_noop("Harm"): HARM,
    gettext_noop("Invade"): INVASION,
    gettext_noop("Win"): FINISHING,
}


def _on(mat: Ruleset, lesson: Lesson) -> Lesson:
    if lesson.name == "salvage" and not mat.segment("salvage").allows("lay"):
        lesson = salvage_alone(lesson)
    return replace(lesson, mat=mat)


COURSES = {
    name: {lesson.name: _on(mat, lesson) for chapter in CHAPTERS.values() for lesson in chapter}
    for name, mat in RULESETS.items()
}
LESSONS = COURSES[CURRENT.name]
