"""The Antsy tutorial, in order."""

from games.antsy.lessons.building import BUILDING, FINISHING, RONDEL
from games.antsy.lessons.fighting import HARM, INVASION
from games.core.translation import gettext_noop

CHAPTERS = {
    gettext_noop("Build"): BUILDING,
    gettext_noop("Rondel"): RONDEL,
    gettext_noop("Harm"): HARM,
    gettext_noop("Invade"): INVASION,
    gettext_noop("Win"): FINISHING,
}
LESSONS = {lesson.name: lesson for chapter in CHAPTERS.values() for lesson in chapter}
